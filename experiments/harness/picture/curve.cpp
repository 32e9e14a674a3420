#include "experiments/harness/picture/curve.h"

#include <fmt/ranges.h>

#include <cmath>

#include "experiments/harness/report/tabulate.h"
#include "sim/core/names.h"

namespace glint {
namespace {

// Okabe and Ito's palette, for any colour vision. The truth is black.
constexpr std::array kColours = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00",
                                 "#56b4e9", "#999999", "#785ef0", "#8c510a"};
constexpr Box kPlot = {{76, 330}, {600, 50}};  // y runs down the page

std::string text_at(Vec2 at, std::string_view anchor, std::string_view text) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", at[0], at[1], anchor,
                     escape_html(text));
}

// What runs along the x axis: a swept key, or else the scale.
struct Abscissa {
  const Sweep& sweep;
  std::optional<size_t> axis;

  double of(const FigureKey& key) const {
    if (axis) return parse_number<double>(sweep.label(key.point, *axis)).value_or(0);
    return key.level >= 0 ? key.level : key.mm_per_pixel;
  }
  std::string name(const FigureKey& key) const {
    return axis ? sweep.axes[*axis].key : key.level >= 0 ? "mip level" : "mm per pixel";
  }
  // All else that tells one chart from another.
  std::string rest(const FigureKey& key) const {
    std::string text = axis ? ", " + describe(key.scale()) : "";
    if (!(*key.condition).empty()) text += ", condition " + *key.condition;
    for (size_t other = 0; other < sweep.axes.size(); ++other) {
      if (other != axis) text += fmt::format(", {}={}", sweep.axes[other].key, sweep.label(key.point, other));
    }
    return text;
  }
};

Interval ends(const Series& series) {
  const Estimate mean = series.mean();
  return mean.interval.value_or(Interval{mean.value, mean.value});
}

class Chart {
 public:
  Chart(std::span<const Series> all, const Abscissa& x, bool allow_log_y) : x_(x) {
    double least_mean = 1e300;
    for (const Series& series : all) {
      data_.include({x.of(series.key()), std::max(1e-4, ends(series).high)});
      if (series.mean().value > 0) least_mean = std::min(least_mean, series.mean().value);
    }
    // A log scale helps where a plain one would crowd most values into a corner.
    log_x_ = data_.low[0] > 0 && data_.high[0] >= 4 * data_.low[0];
    log_y_ = allow_log_y && data_.high[1] > 1000 * least_mean;
    const double power = std::pow(10, std::floor(std::log10(data_.high[1])));
    step_ = log_y_ ? 1 : power * (data_.high[1] / power < 2 ? 0.2 : data_.high[1] / power < 5 ? 0.5 : 1);
    const double top = std::ceil((log_y_ ? std::log10(data_.high[1]) : data_.high[1]) / step_) * step_;
    data_ = {{along(data_.low[0]), log_y_ ? std::max(top - 6, std::floor(std::log10(least_mean))) : 0},
             {along(data_.high[0]), top}};
  }

  std::string axes(std::span<const Series> line) const {
    std::string svg;
    for (int i = 0; data_.low[1] + i * step_ < data_.high[1] + step_ / 2; ++i) {
      const double height = data_.low[1] + i * step_;
      const Vec2 left = kPlot.lerp(data_.fraction({data_.low[0], height}));
      svg += fmt::format(R"(<path d="M{:.1f} {:.1f}H{}" stroke="#ddd"/>)", left[0], left[1], kPlot.high[0]);
      svg += text_at({left[0] - 8, left[1] + 4}, "end", fmt::format("{:g}", log_y_ ? std::pow(10, height) : height));
    }
    double last_x = -1e9;
    for (const Series& series : line) {
      const double x = place(series, 1)[0];
      if (x - last_x >= 40)
        svg += text_at({last_x = x, kPlot.low[1] + 18}, "middle", fmt::format("{:.3g}", x_.of(series.key())));
    }
    const auto scale = [](bool is_log) { return is_log ? " (log scale)" : ""; };
    return svg + text_at({kPlot.centre()[0], kPlot.low[1] + 40}, "middle", x_.name(line[0].key()) + scale(log_x_)) +
           fmt::format(R"svg(<g transform="rotate(-90)">{}</g>)svg",
                       text_at({-kPlot.centre()[1], 18}, "middle", *line[0].key().metric + scale(log_y_)));
  }

  std::string line(std::span<const Series> points, size_t number) const {
    const char* colour = *points[0].key().chain == kTruthChain ? "#000000" : kColours[number % kColours.size()];
    std::string means;
    std::string band;
    for (const Series& series : points) {
      const auto point = [&](double value) { return fmt::format("{:.1f} ", fmt::join(place(series, value), ",")); };
      means += point(series.mean().value);
      band = fmt::format("{}{}{}", point(ends(series).low), band, point(ends(series).high));
    }
    const Vec2 legend = {kPlot.high[0] + 20, kPlot.high[1] + 20 * static_cast<double>(number)};
    return fmt::format(
               R"(<polygon points="{1}" fill="{0}" opacity="0.18"/><polyline points="{2}" fill="none" stroke="{0}" stroke-width="2"/>)"
               R"(<path d="M{3} {4}h18" stroke="{0}" stroke-width="3"/>)",
               colour, band, means, legend[0], legend[1]) +
           text_at({legend[0] + 24, legend[1] + 4}, "start", *points[0].key().chain);
  }

 private:
  double along(double x) const { return log_x_ ? std::log2(x) : x; }
  // A value under the axis lies on it.
  Vec2 place(const Series& series, double y) const {
    return kPlot.lerp(data_.fraction(
        {along(x_.of(series.key())), std::max(data_.low[1], log_y_ ? std::log10(std::max(y, 1e-300)) : y)}));
  }

  Abscissa x_;
  Box data_ = kNoBox;
  double step_ = 1;
  bool log_x_ = false;
  bool log_y_ = false;
};

std::string draw_curve(const std::vector<Series>& all, const Abscissa& x) {
  const Chart chart(all, x, x.axis.has_value());
  const auto lines = group_by(all, [](const Series& series) { return series.key().chain; });
  std::string svg =
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 740 385" width="740" font-family="sans-serif" font-size="12">)"
      R"(<rect width="740" height="385" fill="#fff"/>)";
  svg += text_at({10, 16}, "start", *all[0].key().metric + x.rest(all[0].key())) +
         text_at({10, 33}, "start", table_title(all));
  for (size_t number = 0; number < lines.size(); ++number) {
    std::vector<Series> points = lines[number];
    std::ranges::sort(points, {}, [&](const Series& series) { return x.of(series.key()); });
    svg += (number == 0 ? chart.axes(points) : "") + chart.line(points, number);
  }
  return svg + "</svg>\n";
}

}  // namespace

std::vector<std::string> draw_curves(const Results& results, const Plot& plot, size_t most) {
  std::vector<std::optional<size_t>> axes = {std::nullopt};
  for (size_t axis = 0; axis < results.sweep.axes.size(); ++axis) {
    if (results.sweep.axes[axis].is_numeric()) axes.insert(axis == plot.x_axis ? axes.begin() : axes.end(), axis);
  }
  std::vector<Series> all = gather_seeds(results);
  const auto rank = [&](const Series& series) {
    return std::pair(*series.key().metric != plot.metric, series.key().level >= 0);
  };
  std::ranges::stable_sort(all, {}, rank);
  std::vector<std::string> curves;
  for (const std::optional<size_t>& axis : axes) {
    const Abscissa x = {results.sweep, axis};
    const auto chart_of = [&](const Series& series) {
      const FigureKey& key = series.key();
      return std::tuple(key.material, key.region, key.profile, key.metric, key.level >= 0, x.rest(key));
    };
    for (const std::vector<Series>& chart : group_by(all, chart_of)) {
      const auto elsewhere = [&](const Series& series) { return x.of(series.key()) != x.of(chart[0].key()); };
      if (curves.size() < most && std::ranges::any_of(chart, elsewhere)) curves.push_back(draw_curve(chart, x));
    }
  }
  return curves;
}

}  // namespace glint
