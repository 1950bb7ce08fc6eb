#pragma once

#include "binding/python.hpp"
#include "search/context.hpp"

namespace journeyman::python {

// The Python object in a solution, or None if its domain is not written in Python.
nb::object object_in(const Solution& solution);

}  // namespace journeyman::python
