// The command line, parsed. Each subcommand reads the members that it declares.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "glintsim/glintsim.h"

namespace glintsim {

enum ExitStatus : std::uint8_t { kDone = 0, kCheckFailed = 1, kBadInput = 2, kOtherFailure = 3 };

struct Arguments {
  int (*command)(const Arguments&) = nullptr;
  std::vector<std::string> inputs;
  std::vector<Setting> options;       // those that stand for a setting
  std::vector<std::string> settings;  // --set
  Folder out;
  Format format = Format::kTable;
  Control control;

  std::string shard;
  CheckOptions check;
  ExportOptions bake;
  PictureOptions picture;

  // Of one experiment.
  Request request(const std::string& experiment) const;
  // Of the MATERIAL, or the maps.
  Request material_request() const;
};

// Nothing, if it printed the help or the version. Bad usage is an InputError.
std::optional<Arguments> parse_arguments(int count, char** words);

int run_command(const Arguments& arguments);
int measure_command(const Arguments& arguments);
int bake_command(const Arguments& arguments);
int inspect_command(const Arguments& arguments);
int render_command(const Arguments& arguments);
int check_command(const Arguments& arguments);
int merge_command(const Arguments& arguments);

}  // namespace glintsim
