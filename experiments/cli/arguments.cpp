// The only file that includes CLI11, which is slow to compile.
#include "experiments/cli/arguments.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "experiments/cli/console.h"
#include "experiments/harness/settings/locate.h"

namespace glintsim {
namespace {

class Subcommand {
 public:
  Subcommand(CLI::App& app, Arguments& arguments, int (*command)(const Arguments&), const char* name,
             const char* summary, std::string_view example)
      : app_(*app.add_subcommand(name, summary)), arguments_(arguments) {
    app_.footer(fmt::format("Example:\n  {}", example));
    app_.callback([&arguments, command] { arguments.command = command; });
    option("--threads", arguments.threads, "Most threads to use; the figures do not depend on it")
        ->check(CLI::Range(1, 4096))
        ->type_name("N");
    option("--memory", arguments.memory, "Memory budget, such as 512M or 4G [half the machine's]")->type_name("AMOUNT");
  }

  template <class Value>
  CLI::Option* option(const std::string& name, Value& value, const std::string& help) {
    return app_.add_option(name, value, help);
  }
  void flag(const std::string& name, bool& value, const std::string& help) { app_.add_flag(name, value, help); }

  // An option that sets a key of the experiment. Given again, it adds to the list.
  CLI::Option* setting(const std::string& name, const std::string& key, const std::string& form,
                       const std::string& help) {
    const auto store = [&options = arguments_.options, key](const std::string& value) { options[key] = value; };
    return app_.add_option_function<std::string>(name, store, help)
        ->type_name(form)
        ->multi_option_policy(CLI::MultiOptionPolicy::Join)
        ->delimiter(',');
  }

  void takes_settings() {
    option("--set", arguments_.settings, "Change any key of the experiment, material or profile")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
  }
  void prints_figures() {
    option("--format", arguments_.format, "table, markdown, csv or json [table]")->type_name("FORMAT");
  }
  CLI::Option* writes_folder(const std::string& help) {
    flag("--force", arguments_.force, "Replace files that glintsim did not write");
    return option("--out", arguments_.out, help)->type_name("DIR");
  }

  CLI::Option* takes_one(const std::string& name, const std::string& help) {
    return app_.add_option_function<std::string>(
        name, [&inputs = arguments_.inputs](const std::string& value) { inputs = {value}; }, help);
  }

  void takes_material() {
    takes_one("MATERIAL", fmt::format("A YAML file, a folder with material.yaml, or one of {}",
                                      fmt::join(builtin_names("materials"), ", ")));
    for (const std::string role : {"normal", "mask", "roughness", "metalness", "colour"}) {
      const auto store = [&maps = arguments_.maps, role](const std::string& value) { maps[role] = value; };
      app_.add_option_function<std::string>(role == "colour" ? "--colour,--color" : "--" + role, store,
                                            "An image or a constant; {level} in a name stands for 0, 1, ...")
          ->type_name("MAP")
          ->group("Maps, in place of MATERIAL");
    }
    takes_settings();
  }

 private:
  CLI::App& app_;
  Arguments& arguments_;
};

void declare_experiment_commands(CLI::App& app, Arguments& arguments) {
  const std::string experiment =
      fmt::format("A YAML file, or one of {}", fmt::join(builtin_names("experiments"), ", "));
  Subcommand run(app, arguments, run_command, "run", "Run an experiment",
                 "glintsim run headline --set regions.lid.flakes.cover=0.2 --out study");
  run.takes_one("EXPERIMENT", experiment)->required();
  run.takes_settings();
  run.prints_figures();
  CLI::Option* out = run.writes_folder("Keep results and a report there, and go on from its finished cells");
  run.option("--shard", arguments.shard, "Run only part I of N, from 1")->type_name("I/N")->needs(out);

  Subcommand check(app, arguments, check_command, "check", "Hold experiments against their expectations and baselines",
                   "glintsim check headline --junit sparkle.xml");
  check.option("EXPERIMENT", arguments.inputs, experiment)->required();
  check.takes_settings();
  check.prints_figures();
  check.option("--junit", arguments.junit, "Also write the outcome as JUnit XML")->type_name("FILE");
  check.flag("--update", arguments.update, "Write the baseline");

  Subcommand merge(app, arguments, merge_command, "merge", "Join the shards of a study",
                   "glintsim merge part1 part2 --out study");
  merge.option("DIR", arguments.inputs, "The shards' folders")->required();
  merge.prints_figures();
  merge.writes_folder("Where the whole study goes")->required();
}

void declare_material_commands(CLI::App& app, Arguments& arguments) {
  const std::string chains = fmt::format("From {}", fmt::join(chain_names(), ", "));
  const std::string profiles =
      fmt::format("YAML files, or from {} [engine]", fmt::join(builtin_names("profiles"), ", "));
  Subcommand measure(app, arguments, measure_command, "measure", "Measure how much of a material sparkles",
                     "glintsim measure lid --chains resolved,nested,box --framings 0.1,0.333");
  measure.takes_material();
  measure.setting("--chains,--chain", "chains", "A,B", chains + " [nested, or stored]");
  measure.setting("--profiles,--profile", "profiles", "A,B", profiles);
  measure.setting("--levels,--level", "levels", "0,1", "Mip levels, or all [0 to 3]");
  measure.setting("--framings,--framing", "framings", "0.1,0.333", "Millimetres per pixel [0.0625 to 1.5]");
  measure.setting("--metrics", "metrics", "A,B", "What to measure [sparkle_pct,sparkle_before_pct]");
  measure.setting("--seeds", "seeds", "N", "How many seeds of a recipe to average, or a list of them");
  measure.prints_figures();

  Subcommand bake(app, arguments, bake_command, "bake", "Write a material's maps, with full mip chains",
                  "glintsim bake lid --as dds --out maps");
  bake.takes_material();
  bake.writes_folder("Where the maps and material.yaml go")->required();
  bake.option("--chain", arguments.chain, chains + " [resolved, or stored]")->type_name("NAME");
  bake.option("--as", arguments.bake_format, "exr, dds or png [exr]")->type_name("FORMAT");
  bake.flag("--compress", arguments.compress, "Block-compress the DDS files");

  Subcommand inspect(app, arguments, inspect_command, "inspect",
                     "Say what will hurt a material's sparkle, and what to do", "glintsim inspect lid");
  inspect.takes_material();
  inspect.option("--chain", arguments.chain, chains + " [nested, or stored]")->type_name("NAME");
  inspect.prints_figures();

  Subcommand render(app, arguments, render_command, "render", "Draw what is measured",
                    "glintsim render lid --chains resolved,nested --framing 0.333 --zoom 3 --out face.png");
  render.takes_material();
  render.option("--out", arguments.out, ".png through AgX, linear .exr, or .gif of a light sweep or a motion")
      ->required()
      ->type_name("FILE");
  render.setting("--chains,--chain", "chains", "A,B", chains + ", side by side");
  render.setting("--profile,--profiles", "profiles", "NAME", profiles);
  CLI::Option* level = render.setting("--level,--levels", "levels", "N", "A mip level");
  render.setting("--framing,--framings", "framings", "MM", "Millimetres per pixel [0.1]")->excludes(level);
  render
      .option("--stage", arguments.stages,
              "after, before, diffuse, specular, sparkle, gbuffer, or its normal, albedo, roughness, metalness [after]")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("A,B");
  render.option("--light", arguments.light, "Degrees off the normal, and of azimuth [30,30]")->type_name("OFF,AZIMUTH");
  render.option("--region", arguments.region, "Which region [the first]")->type_name("NAME");
  render.option("--crop", arguments.crop, "Only so many millimetres about its centre")->type_name("WIDTH,HEIGHT");
  render.option("--zoom", arguments.zoom, "Enlarge each pixel [1]")->check(CLI::Range(1, 32))->type_name("N");
}

}  // namespace

std::optional<Arguments> parse_arguments(int count, char** words) {
  Arguments arguments;
  CLI::App app("How much of this glitter still sparkles on screen?", "glintsim");
  app.set_version_flag("--version", "glintsim " GLINTSIM_VERSION);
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
    throw InputError("{}; see glintsim {}--help", error.what(), chosen.empty() ? "" : chosen[0]->get_name() + ' ');
  }
  if (arguments.command == nullptr)
    throw InputError("name a command, as in `glintsim run headline`; see glintsim --help");
  return arguments;
}

}  // namespace glintsim
