// glintsim._native: the public API, with no defaults of its own. glintsim/__init__.py gives it its keywords.
#include <pybind11/stl.h>

#include "experiments/python/convert.h"

namespace glintsim {
namespace {

namespace py = pybind11;

// `work(requests, control)` runs without the GIL.
template <class Work>
auto call(const py::list& requests, const py::object& limits, const Work& work) {
  CallRunner runner;
  std::vector<Request> own;
  for (const py::handle& request : requests) own.push_back(to_request(request, runner));
  std::optional<decltype(work(own, Control()))> result;
  runner.run([&](const Control& control) { result.emplace(work(own, control)); },
             {limits.attr("threads").cast<int>(), limits.attr("memory_bytes").cast<size_t>()}, limits.attr("progress"));
  return std::move(result).value();
}

void declare_results(py::module_& module) {
  py::enum_<Format>(module, "Format")
      .value("table", Format::kTable)
      .value("markdown", Format::kMarkdown)
      .value("html", Format::kHtml)
      .value("csv", Format::kCsv)
      .value("json", Format::kJson);
  py::class_<Results>(module, "Results")
      .def("rows", [](const Results& results) { return to_python(results.rows()); })
      .def("thresholds", [](const Results& results) { return to_python(results.thresholds()); })
      .def("means", [](const Results& results) { return to_python(results.means()); })
      .def("comparisons", [](const Results& results) { return to_python(results.comparisons()); })
      .def("verdict", &Results::verdict)
      .def("notes", &Results::notes)
      .def("text", &Results::text);
  py::class_<Checks>(module, "Checks")
      .def("all", [](const Checks& checks) { return to_python(checks.all()); })
      .def("passed", &Checks::passed)
      .def("notes", &Checks::notes)
      .def("text", &Checks::text);
  using Pair = std::optional<std::array<double, 2>>;
  py::class_<PictureOptions>(module, "PictureOptions")
      .def(py::init<std::vector<std::string>, Pair, std::string, Pair, int, std::string>());
}

void declare_calls(py::module_& module) {
  using Requests = const std::vector<Request>&;
  using Text = const std::string&;
  module.def("measure", [](const py::list& requests, const py::object& limits) {
    return call(requests, limits, [](Requests own, const Control& control) { return measure(own[0], control); });
  });
  module.def("run_study",
             [](const py::list& requests, const py::object& limits, Text out, bool force, size_t index, size_t count) {
               return call(requests, limits, [&](Requests own, const Control& control) {
                 return run_study(own[0], {out, force}, {index, count}, control);
               });
             });
  module.def("check", [](const py::list& requests, const py::object& limits, bool update, Text junit) {
    return call(requests, limits,
                [&](Requests own, const Control& control) { return check(own, {update, junit}, control); });
  });
  module.def("inspect", [](const py::list& requests, const py::object& limits) {
    return call(requests, limits, [](Requests own, const Control& control) { return inspect(own[0], control); });
  });
  module.def("bake", [](const py::list& requests, const py::object& limits) {
    return to_python(
        call(requests, limits, [](Requests own, const Control& control) { return bake(own[0], control); }));
  });
  module.def("bake_to_folder",
             [](const py::list& requests, const py::object& limits, Text out, bool force, Text format, bool compress) {
               return call(requests, limits, [&](Requests own, const Control& control) {
                 return bake_to_folder(own[0], {out, force}, {format, compress}, control);
               });
             });
  module.def("render", [](const py::list& requests, const py::object& limits, const PictureOptions& options) {
    return to_python(
        call(requests, limits, [&](Requests own, const Control& control) { return render(own[0], options, control); }));
  });
  module.def("render_to_file",
             [](const py::list& requests, const py::object& limits, const PictureOptions& options, Text file) {
               call(requests, limits, [&](Requests own, const Control& control) {
                 render_to_file(own[0], file, options, control);
                 return true;
               });
             });
}

}  // namespace
}  // namespace glintsim

PYBIND11_MODULE(_native, module) {
  pybind11::register_exception<glintsim::InputError>(module, "InputError", PyExc_ValueError).attr("__module__") =
      "glintsim";
  module.attr("version") = glintsim::version();
  glintsim::declare_results(module);
  glintsim::declare_calls(module);
}
