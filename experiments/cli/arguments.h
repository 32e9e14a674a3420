// The command line, parsed. Each subcommand reads the members that it declares.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace glintsim {

enum ExitStatus { kDone = 0, kCheckFailed = 1, kBadInput = 2, kOtherFailure = 3 };

struct Arguments {
  int (*command)(const Arguments&) = nullptr;
  std::vector<std::string> inputs;
  std::vector<std::string> settings;           // --set
  std::map<std::string, std::string> options;  // those that are a setting of the experiment, by its key
  std::map<std::string, std::string> maps;     // by role
  std::string out;
  std::string format = "table";
  std::string memory;
  int threads = 0;
  bool force = false;

  std::string shard;
  std::string junit;
  bool update = false;

  std::string chain;
  std::string bake_format = "exr";
  bool compress = false;

  std::vector<std::string> stages = {"after"};
  std::string light;
  std::string region;
  std::string crop;
  int zoom = 1;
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
