#include "experiments/harness/reporting/curve.h"

#include <fmt/format.h>

#include <cmath>

#include "experiments/harness/reporting/tabulate.h"

namespace glintsim {
namespace {

// Okabe and Ito's palette, for any colour vision.
constexpr std::array kColours = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                 "#e69f00", "#56b4e9", "#000000", "#999999"};
constexpr Box kPlot = {{60, 330}, {600, 50}};  // y runs down the page

double position(const FigureKey& key) { return key.level >= 0 ? key.level : std::log2(key.mm_per_pixel); }

// Between four and ten grid lines, at round values.
double grid_step(double top) {
  const double power = std::pow(10, std::floor(std::log10(top)));
  return power * (top / power < 2 ? 0.2 : top / power < 5 ? 0.5 : 1);
}

std::string text_at(Vec2 at, std::string_view anchor, std::string_view text) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", at[0], at[1], anchor,
                     escape_html(text));
}

class Chart {
 public:
  explicit Chart(std::span<const Series> all) {
    data_.include({position(all[0].key()), 0});
    for (const Series& series : all) data_.include({position(series.key()), std::max(1e-4, ends(series).high)});
    step_ = grid_step(data_.high[1]);
    data_.high[1] = std::ceil(data_.high[1] / step_) * step_;
  }

  std::string axes(std::span<const Series> line) const {
    std::string svg;
    for (int i = 0; i * step_ < data_.high[1] + step_ / 2; ++i) {
      const Vec2 left = place(data_.low[0], i * step_);
      svg += fmt::format(R"(<path d="M{:.1f} {:.1f}H{}" stroke="#ddd"/>)", left[0], left[1], kPlot.high[0]);
      svg += text_at({left[0] - 8, left[1] + 4}, "end", fmt::format("{:g}", i * step_));
    }
    double last_x = -1e9;
    for (const Series& series : line) {
      const FigureKey& key = series.key();
      const double x = place(position(key), 0)[0];
      if (x - last_x < 40) continue;
      svg += text_at({last_x = x, kPlot.low[1] + 18}, "middle",
                     fmt::format("{:.3g}", key.level >= 0 ? key.level : key.mm_per_pixel));
    }
    return svg + text_at({kPlot.centre()[0], kPlot.low[1] + 40}, "middle",
                         line[0].key().level >= 0 ? "mip level" : "mm per pixel");
  }

  std::string line(std::span<const Series> points, size_t number) const {
    const char* colour = kColours[number % kColours.size()];
    std::string means;
    std::string band;
    for (const Series& series : points) {
      const auto point = [&](double value) {
        return fmt::format("{:.1f} ", fmt::join(place(position(series.key()), value), ","));
      };
      means += point(series.mean().value);
      band = fmt::format("{}{}{}", point(std::max(0.0, ends(series).low)), band, point(ends(series).high));
    }
    const Vec2 legend = {kPlot.high[0] + 20, kPlot.high[1] + 20 * static_cast<double>(number)};
    return fmt::format(
               R"(<polygon points="{1}" fill="{0}" opacity="0.18"/><polyline points="{2}" fill="none" stroke="{0}" stroke-width="2"/>)"
               R"(<path d="M{3} {4}h18" stroke="{0}" stroke-width="3"/>)",
               colour, band, means, legend[0], legend[1]) +
           text_at({legend[0] + 24, legend[1] + 4}, "start", *points[0].key().chain);
  }

 private:
  static Interval ends(const Series& series) {
    const Estimate mean = series.mean();
    return mean.interval.value_or(Interval{mean.value, mean.value});
  }
  Vec2 place(double x, double y) const { return kPlot.lerp(data_.fraction({x, y})); }

  Box data_ = kNoBox;
  double step_ = 1;
};

std::string draw_curve(const std::vector<Series>& all, const Results& results) {
  const FigureKey& key = all[0].key();
  std::string subject = *key.metric;
  for (size_t axis = 0; axis < results.sweep.size(); ++axis)
    subject += fmt::format(", {}={}", results.sweep[axis].key, results.swept_value(key.point, axis));
  const Chart chart(all);
  const auto lines = group_by(all, [](const Series& series) { return series.key().chain; });
  std::string svg =
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 740 385" width="740" font-family="sans-serif" font-size="12">)"
      R"(<rect width="740" height="385" fill="#fff"/>)";
  svg += text_at({10, 16}, "start", subject) + text_at({10, 33}, "start", table_title(all));
  for (size_t number = 0; number < lines.size(); ++number) {
    std::vector<Series> points = lines[number];
    std::ranges::sort(points, {}, [](const Series& series) { return position(series.key()); });
    svg += (number == 0 ? chart.axes(points) : "") + chart.line(points, number);
  }
  return svg + "</svg>\n";
}

}  // namespace

std::vector<std::string> draw_curves(const Results& results, size_t most) {
  std::vector<std::vector<Series>> tables = split_into_tables(gather_seeds(results));
  std::stable_partition(tables.begin(), tables.end(),
                        [](const std::vector<Series>& table) { return table[0].key().level < 0; });
  std::vector<std::string> curves;
  for (std::vector<Series>& table : tables) {
    std::erase_if(table,
                  [first = table[0].key().metric](const Series& series) { return series.key().metric != first; });
    for (const std::vector<Series>& all : group_by(table, [](const Series& series) { return series.key().point; })) {
      const auto elsewhere = [&](const Series& series) { return series.key().scale() != all[0].key().scale(); };
      if (curves.size() < most && std::ranges::any_of(all, elsewhere)) curves.push_back(draw_curve(all, results));
    }
  }
  return curves;
}

}  // namespace glintsim
