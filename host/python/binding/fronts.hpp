#pragma once

#include "binding/python.hpp"
#include "library/control.hpp"
#include "library/fronts.hpp"

namespace journeyman::python {

ChoiceOptions choice_from(const Json& choice);
// From the members `choice`, and `out` and `plot`.
ChoiceOptions choice_in(const Json& options);
OutputOptions outputs_in(const Json& options, Warn warn);

void bind_fronts(nb::module_& module);

}  // namespace journeyman::python
