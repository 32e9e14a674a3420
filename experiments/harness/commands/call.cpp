// The public functions. Each is one call, with its own threads, memory and progress.
#include <fmt/ranges.h>

#include "experiments/harness/commands/bake/bake.h"
#include "experiments/harness/commands/check.h"
#include "experiments/harness/commands/inspect/inspect.h"
#include "experiments/harness/commands/measure.h"
#include "experiments/harness/commands/render.h"
#include "experiments/harness/commands/results.h"
#include "experiments/harness/config/yaml/locate.h"
#include "experiments/harness/report/table.h"
#include "sim/core/call.h"
#include "sim/core/parallel.h"
#include "sim/core/platform.h"

namespace glintsim {
namespace {

template <class Work>
auto as_call(const Control& control, const Work& work) {
  const glint::Allowance allowance = glint::find_allowance();
  glint::Call call = {.cancel = control.cancel, .progress = control.progress};
  call.memory->budget_bytes =
      control.memory_bytes > 0 ? control.memory_bytes : static_cast<size_t>(allowance.memory_bytes / 2);
  const glint::TaskScope scope({&call, 1});
  try {
    std::optional<decltype(work())> result;
    glint::with_threads(control.threads > 0 ? std::min(control.threads, allowance.cores) : allowance.cores,
                        [&] { result.emplace(work()); });
    glint::report_progress(1);
    return std::move(result).value();
  } catch (const glint::InputError& error) {
    throw InputError(error.what());
  } catch (const glint::OverBudget& error) {
    throw InputError(fmt::format("this {}; raise --memory, or ask for less", error.what()));
  } catch (const glint::Cancellation&) {
    throw Cancelled();
  }
}

Results results_of(glint::Run run, const glint::Published& published) {
  return Results(std::make_shared<const Results::Contents>(Results::Contents{std::move(run), published}));
}

std::vector<Row> rows_of(Request request, const std::vector<std::string>& settings) {
  for (const std::string& text : settings) request.settings.push_back(parse_setting(text));
  return measure(request).rows();
}

glint::PictureOptions own_options(const PictureOptions& options) {
  const auto require = [](bool holds, const char* message) {
    if (!holds) throw InputError(message);
  };
  require(options.zoom >= 1 && options.zoom <= 32, "the zoom must be from 1 to 32");
  require(!options.stages.empty(), "name at least one stage");
  glint::PictureOptions own = {options.stages, {}, options.region, options.crop_mm, options.zoom, options.tone};
  if (const auto& crop = options.crop_mm)
    require((*crop)[0] >= 0.01 && (*crop)[1] >= 0.01 && std::ranges::max(*crop) <= 1e5,
            "a crop's width and height must be from 0.01 to 100000 mm");
  if (const auto& light = options.light_deg) {
    require((*light)[0] >= 0 && (*light)[0] <= 90 && std::abs((*light)[1]) <= 360,
            "the light must be from 0 to 90 degrees off the normal, at an azimuth from -360 to 360");
    own.light = {(*light)[0], (*light)[1]};
  }
  return own;
}

// How a command line would name the request's material.
std::string as_argument(const Request& request) {
  const auto quoted = [](std::string word) {
    if (word.find_first_of(" \"'\\$&;|<>()[]{}*?#`!") == std::string::npos) return word;
    for (size_t at = word.find('\''); at != std::string::npos; at = word.find('\'', at + 4))
      word.replace(at, 1, "'\\''");
    return '\'' + word + '\'';
  };
  std::vector<std::string> words;
  if (!request.materials.empty() && request.materials[0].source != Material().source)
    words.push_back(quoted(request.materials[0].source));
  for (const auto& [key, value, origin] : request.settings) {
    if (key != "chains")
      words.push_back(origin.starts_with("--") ? origin + ' ' + quoted(value)
                                               : "--set " + quoted(fmt::format("{}={}", key, value)));
  }
  return words.empty() ? "MATERIAL" : fmt::format("{}", fmt::join(words, " "));
}

}  // namespace

Results measure(const Request& request, const Control& control) {
  return as_call(control, [&] {
    const glint::Experiment experiment = read_request(request);
    return results_of(run_experiment(experiment), experiment.published);
  });
}

std::vector<Row> measure(const std::string& material, const std::vector<std::string>& settings) {
  return rows_of({.materials = {material}}, settings);
}

std::vector<Row> run(const std::string& experiment, const std::vector<std::string>& settings) {
  return rows_of({experiment}, settings);
}

Results run_study(const Request& request, const Folder& out, const Shard& shard, const Control& control) {
  if (shard.index < 1 || shard.index > shard.count) throw InputError("a shard is I/N with I from 1 to N, as in 1/4");
  return as_call(control, [&] {
    const glint::Experiment experiment = read_request(request);
    return results_of(glint::run_study(experiment, out.path, out.force, {shard.index, shard.count}),
                      experiment.published);
  });
}

Results merge(const std::vector<std::string>& shard_folders, const Folder& out, const Control& control) {
  return as_call(control, [&] {
    const std::vector<glint::Path> shards(shard_folders.begin(), shard_folders.end());
    const glint::Experiment experiment = read_request({glint::check_shards(shards).string()});
    return results_of(glint::run_study(experiment, out.path, out.force, {}, shards), experiment.published);
  });
}

Checks check(const std::vector<Request>& requests, const CheckOptions& options, const Control& control) {
  return as_call(control, [&] {
    glint::claim_junit(options.junit);
    Checks::Contents contents;
    for (const Request& request : requests) {
      const glint::TaskScope part(1 / static_cast<double>(requests.size()));
      try {
        const glint::Experiment experiment = read_request(request);
        const glint::Suite& suite = contents.suites.emplace_back(run_checks(experiment, options.update));
        if (!options.update) continue;
        const std::string baseline = baseline_path(experiment, true).value_or("").string();
        contents.notes.push_back(suite.passed()
                                     ? fmt::format("Wrote {}.", baseline)
                                     : fmt::format("Left {} as it was, as an expectation is not met.", baseline));
      } catch (const glint::InputError& error) {  // the others still run, and a CI server still gets its report
        contents.suites.push_back(
            {request.experiment, {{glint::Check::Outcome::kError, {}, request.experiment, error.what()}}});
      }
    }
    if (!options.junit.empty()) glint::write_file(options.junit, glint::to_junit(contents.suites));
    return Checks(std::make_shared<const Checks::Contents>(std::move(contents)));
  });
}

Results inspect(const Request& request, const Control& control) {
  return as_call(control,
                 [&] { return results_of({glint::inspect(read_request(request), as_argument(request))}, {}); });
}

std::vector<Level> bake(const Request& request, const Control& control) {
  return as_call(control, [&] {
    const glint::Material material = bake_material(read_request(request));
    std::vector<Level> levels(material.size.full_levels());
    for (int level = 0; level < std::ssize(levels); ++level) levels[level] = to_level(material, level);
    return levels;
  });
}

std::vector<std::string> bake_to_folder(const Request& request, const Folder& out, const ExportOptions& options,
                                        const Control& control) {
  return as_call(control, [&] {
    return export_material(read_request(request), out.path, {options.format, options.compress, out.force});
  });
}

Image render(const Request& request, const PictureOptions& options, const Control& control) {
  return as_call(control, [&] {
    const glint::Image picture = render_linear(read_request(request), own_options(options));
    const glint::Plane* planes = picture.channels.data();
    return to_image(std::array{planes, planes + 1, planes + 2}, picture.rect());
  });
}

void render_to_file(const Request& request, const std::string& file, const PictureOptions& options,
                    const Control& control) {
  as_call(control, [&] {
    write_picture(read_request(request), own_options(options), file);
    return true;
  });
}

std::vector<std::string> built_in_names(const std::string& kind) {
  return kind == "chains" ? glint::chain_names() : glint::builtin_names(kind);
}

std::string printable(const std::string& text) { return glint::printable(text); }

bool errors_go_to_a_terminal() { return glint::errors_go_to_a_terminal(); }

void report_failed_writes() { glint::ignore_write_signals(); }

const char* version() { return GLINTSIM_VERSION; }

}  // namespace glintsim
