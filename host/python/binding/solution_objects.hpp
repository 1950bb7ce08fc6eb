// Copies and compares the solutions of a domain that does not do so itself.
#pragma once

#include "binding/python.hpp"

namespace journeyman::python {

// As copy.deepcopy, which it is many times faster than on containers, arrays and plain objects.
// `shared` is not copied.
nb::object deep_copy(nb::handle object, nb::handle shared);

// Compares arrays whole, and objects without an `__eq__` by their members. False if it cannot tell.
bool deep_equal(nb::handle a, nb::handle b);

}  // namespace journeyman::python
