// glintsim for other programs: everything that the command does.
#pragma once

#include <array>

#include "glintsim/control.h"
#include "glintsim/request.h"
#include "glintsim/results.h"

namespace glintsim {

// Measures an experiment, or the request's materials.
GLINTSIM_API Results measure(const Request& request, const Control& control = {});

// The short forms. Each setting is KEY=VALUE: measure("lid.yaml", {"levels=2", "metrics=sparkle_pct"}).
GLINTSIM_API std::vector<Row> measure(const std::string& material, const std::vector<std::string>& settings = {});
GLINTSIM_API std::vector<Row> run(const std::string& experiment, const std::vector<std::string>& settings = {});
GLINTSIM_API Setting parse_setting(const std::string& key_equals_value);

struct Folder {
  std::string path;
  bool force = false;  // replace files that glintsim did not write
};

// Part `index` of `count`, from 1.
struct Shard {
  std::size_t index = 1;
  std::size_t count = 1;
};

// Measures, keeps the results and a report in a folder, and goes on from the cells that are finished there.
GLINTSIM_API Results run_study(const Request& request, const Folder& out, const Shard& shard = {},
                               const Control& control = {});
GLINTSIM_API Results merge(const std::vector<std::string>& shard_folders, const Folder& out,
                           const Control& control = {});

struct CheckOptions {
  bool update = false;  // write the baselines
  std::string junit{};  // a file to write the outcome to
};

// Holds experiments against their expectations and baselines. One that cannot be checked gives a check that is an
// error.
GLINTSIM_API Checks check(const std::vector<Request>& requests, const CheckOptions& options = {},
                          const Control& control = {});

// These take the request's first material.
GLINTSIM_API Results inspect(const Request& request, const Control& control = {});

GLINTSIM_API std::vector<Level> bake(const Request& request, const Control& control = {});

struct ExportOptions {
  std::string format = "exr";  // or dds, or png
  bool compress = false;
};

// Returns lines that say what was written, and give its card.
GLINTSIM_API std::vector<std::string> bake_to_folder(const Request& request, const Folder& out,
                                                     const ExportOptions& options = {}, const Control& control = {});

struct PictureOptions {
  std::vector<std::string> stages = {"after"};
  std::optional<std::array<double, 2>> light_deg{};  // off the normal, and azimuth
  std::string region{};
  std::optional<std::array<double, 2>> crop_mm{};
  int zoom = 1;              // for a PNG or a GIF
  std::string tone = "agx";  // likewise: or game, or nova
};

// Of one chain at one stage.
GLINTSIM_API Image render(const Request& request, const PictureOptions& options = {}, const Control& control = {});
// A .png, .exr or .gif of each chain and stage.
GLINTSIM_API void render_to_file(const Request& request, const std::string& file, const PictureOptions& options = {},
                                 const Control& control = {});

// The linear values of a map, such as "normal" or "colour", from the codes that a PNG holds, each scaled to 0 to 1.
GLINTSIM_API Image decode_codes(const Image& codes, const std::string& map);

// Of a kind: materials, profiles, conditions, experiments or chains.
GLINTSIM_API std::vector<std::string> built_in_names(const std::string& kind);

// With control characters as spaces, so that a name cannot steer a terminal.
GLINTSIM_API std::string printable(const std::string& text);

GLINTSIM_API const char* version();

}  // namespace glintsim
