#include "experiments/harness/commands/call.h"

#include "experiments/harness/config/import/arrays.h"
#include "experiments/harness/config/request.h"
#include "experiments/harness/report/table.h"
#include "sim/core/call.h"
#include "sim/core/parallel.h"
#include "sim/core/platform.h"

namespace glint {

void run_call(const glintsim::Control& control, const std::function<void()>& work) {
  const Allowance allowance = find_allowance();
  Call call = {.cancel = control.cancel, .progress = control.progress};
  call.memory->budget_bytes =
      control.memory_bytes > 0 ? control.memory_bytes : static_cast<size_t>(allowance.memory_bytes / 2);
  const TaskScope scope({&call, 1});
  try {
    with_threads(control.threads > 0 ? std::min(control.threads, allowance.cores) : allowance.cores, work);
    report_progress(1);
  } catch (const InputError& error) {
    throw glintsim::InputError(error.what());
  } catch (const OverBudget& error) {
    throw glintsim::InputError(fmt::format("this {}; raise --memory, or ask for less", error.what()));
  } catch (const Cancellation&) {
    throw glintsim::Cancelled();
  }
}

Configuration only_configuration(const Experiment& experiment, const glintsim::Request& request,
                                 std::string_view command) {
  Configuration first = experiment.configuration(0, 0, experiment.first_seed());
  const std::string profile = first.setups[0]->profile.name;
  const size_t per_profile =
      std::ranges::count(first.setups, profile, [](const auto& setup) { return setup->profile.name; });
  for (const auto& [what, count] :
       {std::pair("material", request.materials.size() == 1 ? experiment.material_count : 1),
        {"profile", first.setups.size() / per_profile},
        {"seed", experiment.seeds.size()}}) {
    if (request.experiment.empty() && count > 1)
      throw InputError("`{}` takes one {}, and this gives {}; give one", command, what, count);
  }
  first.setups.resize(per_profile);
  return first;
}

}  // namespace glint

namespace glintsim {

Setting parse_setting(const std::string& key_equals_value) {
  const size_t equals = key_equals_value.find('=');
  if (equals == std::string::npos || equals == 0)
    throw InputError(fmt::format("--set {}: write it as KEY=VALUE, as in lod_bias=-0.8", key_equals_value));
  return {key_equals_value.substr(0, equals), key_equals_value.substr(equals + 1)};
}

Image decode_codes(const Image& codes, const std::string& map) {
  return glint::as_call({},
                        [&] { return glint::decode_codes(codes, glint::find_named(glint::kMapRoles, map, "map")); });
}

std::vector<std::string> built_in_names(const std::string& kind) { return glint::names_of_kind(kind); }
std::string printable(const std::string& text) { return glint::printable(text); }
bool errors_go_to_a_terminal() { return glint::errors_go_to_a_terminal(); }
void report_failed_writes() { glint::ignore_write_signals(); }
const char* version() { return GLINTSIM_VERSION; }

}  // namespace glintsim
