// The only file that includes CLI11, which is slow to compile.
#include "experiments/cli/arguments.h"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include <charconv>

#include "experiments/cli/console.h"

namespace glintsim {
namespace {

// As in 512M or 4GB; a bare number is in MB.
size_t parse_memory(const std::string& amount) {
  double bytes = 0;
  std::string unit = CLI::detail::to_lower(std::from_chars(amount.data(), amount.data() + amount.size(), bytes).ptr);
  std::erase_if(unit, [](char letter) { return letter == ' ' || letter == 'i'; });
  if (unit.size() == 2 && unit[1] == 'b') unit.pop_back();
  const size_t power = unit.empty()       ? 2
                       : unit.size() == 1 ? std::string_view("bkmgt").find(unit[0])
                                          : std::string::npos;
  if (!(bytes > 0) || power == std::string::npos)
    throw InputError(fmt::format("--memory {}: write an amount such as 512M or 4G", amount));
  return static_cast<size_t>(std::clamp(bytes * std::pow(1024, power), 1.0, 1e18));
}

// Two numbers; or where `second` has a value, one.
std::array<double, 2> parse_pair(const std::string& option, const std::string& text,
                                 std::optional<double> second = {}) {
  const std::vector<std::string> parts = CLI::detail::split(text, ',');
  std::array<double, 2> numbers = {0, second.value_or(0)};
  bool good = parts.size() == 2 || (parts.size() == 1 && second);
  for (size_t i = 0; good && i < parts.size(); ++i)
    good = CLI::detail::lexical_cast(CLI::detail::trim_copy(parts[i]), numbers[i]);
  if (!good)
    throw InputError(
        fmt::format("{} {}: write two numbers with a comma between them, and decimals with a point", option, text));
  return numbers;
}

std::string listed(const std::string& kind) { return fmt::format("{}", fmt::join(built_in_names(kind), ", ")); }

class Subcommand {
 public:
  Subcommand(CLI::App& app, Arguments& arguments, int (*command)(const Arguments&), const char* name,
             const char* summary, std::string_view example)
      : app_(*app.add_subcommand(name, summary)), arguments_(arguments) {
    app_.footer(fmt::format("Example:\n  {}", example));
    app_.callback([&arguments, command] { arguments.command = command; });
    option("--threads", arguments.control.threads, "Use at most this many threads; no figure depends on it")
        ->check(CLI::Range(1, 4096).description(""))
        ->type_name("N");
    parsed("--memory", "AMOUNT", "Use at most this much memory, such as 512M or 4G [half of what there is]",
           [&arguments](const std::string& text) { arguments.control.memory_bytes = parse_memory(text); });
  }

  template <class Value>
  CLI::Option* option(const std::string& name, Value& value, const std::string& help) {
    return app_.add_option(name, value, help);
  }
  CLI::Option* parsed(const std::string& name, const std::string& form, const std::string& help,
                      const std::function<void(const std::string&)>& take) {
    return app_.add_option_function<std::string>(name, take, help)->type_name(form);
  }
  void flag(const std::string& name, bool& value, const std::string& help) { app_.add_flag(name, value, help); }

  // An option that stands for a setting. Given again, it adds to the list.
  CLI::Option* setting(const std::string& name, const std::string& key, const std::string& form,
                       const std::string& help) {
    const auto store = [&options = arguments_.options, key,
                        origin = name.substr(0, name.find(','))](const CLI::results_t& values) {
      for (const std::string& value : values) options.push_back({key, value, origin});
      return true;
    };
    return app_.add_option(name, CLI::callback_t(store), help)
        ->type_name(form)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }

  void takes_settings() {
    option("--set", arguments_.settings,
           "Change any key of the experiment, material or profile, as in --set lod_bias=-0.8")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
  }
  void prints_figures() {
    parsed("--format", "FORMAT", "Print a table, markdown, csv or json [table]",
           [&format = arguments_.format](const std::string& name) {
             const std::map<std::string, Format> formats = {{"table", Format::kTable},
                                                            {"markdown", Format::kMarkdown},
                                                            {"md", Format::kMarkdown},
                                                            {"csv", Format::kCsv},
                                                            {"json", Format::kJson}};
             const auto found = formats.find(CLI::detail::to_lower(name));
             if (found == formats.end())
               throw InputError(fmt::format("unknown --format '{}'; choose from table, markdown, csv, json", name));
             format = found->second;
           });
  }
  CLI::Option* writes_folder(const std::string& help) {
    CLI::Option* out = option("--out", arguments_.out.path, help)->type_name("DIR");
    out->check([](const std::string& name) { return name.empty() ? "it is empty; name a folder" : ""; });
    app_.add_flag("--force", arguments_.out.force, "Replace files that glintsim did not write")->needs(out);
    return out;
  }

  CLI::Option* takes_one(const std::string& name, const std::string& help) {
    return parsed(name, "", help, [&inputs = arguments_.inputs](const std::string& value) { inputs = {value}; });
  }

  void takes_material() {
    takes_one("MATERIAL",
              "A folder of textures, one image, a YAML file, a WolvenKit .mi.json, or one of " + listed("materials"));
    const std::string group = "Maps, in place of MATERIAL or over its own";
    for (const std::string role : {"normal", "mask", "roughness", "metalness", "colour"}) {
      setting(role == "colour" ? "--colour,--color" : "--" + role, "maps." + role, "MAP",
              "An image or a constant; {level} in a name stands for 0, 1, ...")
          ->multi_option_policy(CLI::MultiOptionPolicy::Throw)
          ->group(group);
    }
    setting("--packed", "maps.packed", "FILE", "One image that holds the roughness and the metalness")->group(group);
    setting("--packing", "maps.packed.packing", "NAME", "How it holds them: gltf, unreal, unity, labpbr or assetto")
        ->group(group);
    setting("--width-mm", "texture.width_mm", "MM", "How wide the whole texture is on the skin");
    takes_settings();
  }

  void takes_conditions(const std::string& fallback) {
    setting("--conditions,--condition", "conditions", "A,B",
            "Ways of seeing it: standard, which is all of key-15, key-30, key-45, key-65, creator, even, oblique, "
            "upscaled and moving; any of those; or a YAML file" +
                fallback);
  }

  void takes_scene() {
    const std::string group = "What the player sees";
    setting("--rows", "camera.rows", "N", "The screen's height in pixels, in place of a framing [1080]")->group(group);
    setting("--fov-deg,--fov", "camera.fov_deg", "DEG", "The camera's vertical field of view [15]")->group(group);
    setting("--distance-m,--distance", "camera.distance_m", "M", "How far the camera is from the glitter [1.2]")
        ->group(group);
    setting("--lights", "lights", "RIG", "Lights that are all on at once: creator, a YAML file, or an EXR probe")
        ->group(group);
    setting("--mesh", "lid.mesh", "FILE", "A .glb or .obj to put the material on")->group(group);
    setting("--unit", "lid.unit", "UNIT", "That mesh's unit: m, cm, mm, in, or the metres in one [m]")->group(group);
  }

 private:
  CLI::App& app_;
  Arguments& arguments_;
};

void declare_experiment_commands(CLI::App& app, Arguments& arguments) {
  const std::string experiment = "A YAML file, or one of " + listed("experiments");
  Subcommand run(app, arguments, run_command, "run", "Run an experiment",
                 "glintsim run headline --set regions.lid.flakes.cover=0.2 --out study");
  run.takes_one("EXPERIMENT", experiment)->required();
  run.takes_settings();
  run.prints_figures();
  CLI::Option* out = run.writes_folder("Keep results and a report there, and go on from its finished cells");
  run.option("--shard", arguments.shard, "Run only part I of N, from 1")->type_name("I/N")->needs(out);

  Subcommand check(app, arguments, check_command, "check",
                   "Run experiments, and fail if a figure is not what they expect",
                   "glintsim check headline --junit sparkle.xml");
  check.option("EXPERIMENT", arguments.inputs, experiment)->required();
  check.takes_settings();
  check.prints_figures();
  check.option("--junit", arguments.check.junit, "Also write the outcome as JUnit XML")->type_name("FILE");
  check.flag("--update", arguments.check.update, "Write the baseline");

  Subcommand merge(app, arguments, merge_command, "merge", "Join the shards of a study",
                   "glintsim merge part1 part2 --out study");
  merge.option("DIR", arguments.inputs, "The shards' folders")->required();
  merge.prints_figures();
  merge.writes_folder("Where the whole study goes")->required();
}

void declare_material_commands(CLI::App& app, Arguments& arguments) {
  const std::string chains = "How the mips are made: " + listed("chains") + ", or a folder of levels";
  const std::string profiles = "The renderer to simulate: a YAML file, or " + listed("profiles") + " [engine]";
  const std::string own_chain = " [nested for a recipe; for maps their own mips, or box]";
  Subcommand measure(app, arguments, measure_command, "measure", "Measure how much of a material sparkles",
                     "glintsim measure lid --chains truth,nested,box --framings 0.1,0.333");
  measure.takes_material();
  measure.takes_scene();
  measure.takes_conditions("");
  measure.setting("--chains,--chain", "chains", "A,B", chains + own_chain);
  measure.setting("--profiles,--profile", "profiles", "A,B", profiles);
  measure.setting("--levels,--level", "levels", "0,1",
                  "Mip levels to measure, each with one texel on a pixel, or all [0 to 3]");
  measure.setting(
      "--framings,--framing", "framings", "0.1,0.333",
      "Millimetres of skin that a pixel covers; 0.333 is a whole face [0.0625 to 1.5; with conditions, theirs]");
  measure.setting("--metrics", "metrics", "A,B",
                  "What to measure, such as sparkle_kept_pct or colour_error; model.md lists all "
                  "[sparkle_pct,sparkle_before_pct; with conditions, peak_kept_pct,grain_error_pct,flip_error]");
  measure.setting("--seeds", "seeds", "N", "Average over seeds 1 to N of a recipe, or over a list such as 3,7 or [7]");
  measure.prints_figures();

  Subcommand bake(app, arguments, bake_command, "bake", "Write a material's maps, with full mip chains",
                  "glintsim bake lid --as dds --out maps");
  bake.takes_material();
  bake.takes_conditions(" [standard]");
  bake.writes_folder("Where the maps and material.yaml go")->required();
  std::vector<std::string> bakeable = built_in_names("chains");
  std::erase(bakeable, "truth");
  bake.setting("--chain", "chains", "NAME",
               fmt::format("How the mips are made: {}, or a folder of levels. A region's own chain comes first "
                           "[fitted, or the mips in your files]",
                           fmt::join(bakeable, ", ")));
  bake.setting("--profile", "profiles", "NAME", profiles);
  bake.setting("--effort", "fit_effort", "X", "Spend this many times the usual time on fitting [1]");
  bake.option("--as", arguments.bake.format, "exr, dds or png [exr]")->type_name("FORMAT");
  bake.flag("--compress", arguments.bake.compress, "Block-compress the DDS files");

  Subcommand inspect(app, arguments, inspect_command, "inspect",
                     "Judge a material under every light, and say what to do", "glintsim inspect lid");
  inspect.takes_material();
  inspect.takes_conditions(" [standard]");
  inspect.setting("--chain", "chains", "NAME", chains + own_chain);
  inspect.setting("--profile", "profiles", "NAME", profiles);
  inspect.prints_figures();

  Subcommand render(app, arguments, render_command, "render", "Draw what is measured",
                    "glintsim render lid --chains truth,nested --framing 0.333 --zoom 3 --out face.png");
  render.takes_material();
  render.takes_scene();
  render.takes_conditions("");
  render.option("--out", arguments.out.path, "A .png, a linear .exr, or a .gif of a moving light, camera or head")
      ->required()
      ->type_name("FILE");
  render.setting("--chains,--chain", "chains", "A,B",
                 chains + "; each gets a panel [the truth, and the material's own chain]");
  render.setting("--profile,--profiles", "profiles", "NAME", profiles);
  CLI::Option* level = render.setting("--level,--levels", "levels", "N", "A mip level");
  render.setting("--framing,--framings", "framings", "MM", "Millimetres per pixel [0.1; with conditions, 0.333]")
      ->excludes(level);
  render
      .option("--stage", arguments.picture.stages,
              "What to show: after, before, difference, diffuse, specular, sparkle, gbuffer, or its normal, albedo, "
              "roughness, metalness [after]")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("A,B");
  render
      .parsed("--light", "OFF,AZIMUTH",
              "Where the light is, in degrees off the normal and around it [of the lights, the nearest to 30,30]",
              [&arguments](const std::string& text) { arguments.picture.light_deg = parse_pair("--light", text, 0); })
      ->excludes("--lights");
  render.option("--tone", arguments.picture.tone, "The tone curve: agx, game or nova [agx]")->type_name("NAME");
  render.option("--region", arguments.picture.region, "Which region [the first]")->type_name("NAME");
  render.parsed("--crop", "WIDTH,HEIGHT", "Show only so many millimetres about the middle",
                [&arguments](const std::string& text) { arguments.picture.crop_mm = parse_pair("--crop", text); });
  render.option("--zoom", arguments.picture.zoom, "Enlarge each pixel, up to 32 times [1]")
      ->check(CLI::Range(1, 32).description(""))
      ->type_name("N");
}

}  // namespace

std::optional<Arguments> parse_arguments(int count, char** words) {
  Arguments arguments;
  CLI::App app("How much of this glitter still sparkles on screen?", "glintsim");
  app.set_version_flag("--version", std::string("glintsim ") + version());
  app.require_subcommand(0, 1);
  app.footer(
      "Example:\n  glintsim run headline\n\nExit status: 0 done, 1 a check failed, 2 bad input or usage, 3 anything "
      "else.");
  declare_material_commands(app, arguments);
  declare_experiment_commands(app, arguments);
  try {
    app.parse(count, words);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    print(text.str());
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    throw InputError(
        fmt::format("{}; see glintsim {}--help", error.what(), chosen.empty() ? "" : chosen[0]->get_name() + ' '));
  }
  if (arguments.command == nullptr)
    throw InputError("name a command, as in `glintsim run headline`; see glintsim --help");
  return arguments;
}

}  // namespace glintsim
