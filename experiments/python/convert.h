// Between the API's values and Python's.
#pragma once

#include <pybind11/pybind11.h>

#include "experiments/python/call_runner.h"
#include "glintsim/glintsim.h"

namespace glintsim {

pybind11::dict to_python(Level&& level);
pybind11::object to_python(Image image);

// From glintsim._request.Request. Its functions run through `runner`, so both must outlive the result.
Request to_request(const pybind11::handle& request, CallRunner& runner);

pybind11::dict to_python(const Row& row);
pybind11::dict to_python(const Threshold& threshold);
pybind11::dict to_python(const Mean& mean);
pybind11::dict to_python(const Comparison& comparison);
pybind11::dict to_python(const Check& check);

template <class Item>
pybind11::list to_python(std::vector<Item> items) {  // NOLINT(performance-unnecessary-value-param): each is moved out
  pybind11::list list;
  for (Item& item : items) list.append(to_python(std::move(item)));
  return list;
}

}  // namespace glintsim
