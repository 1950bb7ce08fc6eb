#include "binding/loaded_domain.hpp"

#include "binding/solution_objects.hpp"
#include "journeyman/preference.hpp"

namespace journeyman::python {
namespace {

nb::object call_with(const Ref& function, nb::handle argument) {
    std::array<PyObject*, 2> arguments{nullptr, argument.ptr()};
    return checked(PyObject_Vectorcall((*function).ptr(), &arguments[1],
                                       1 | PY_VECTORCALL_ARGUMENTS_OFFSET, nullptr));
}

PythonHeuristic heuristic_from(nb::handle described) {
    PythonHeuristic heuristic{from_python(described[0]), Ref(described[2]), {}, {}};
    for (const nb::handle number : described[4]) {
        heuristic.arguments.push_back(static_cast<Argument>(nb::cast<int>(number)));
    }
    if (!heuristic.arguments.empty()) {
        heuristic.keywords = Ref(described[3]);
    }
    return heuristic;
}

}  // namespace

LoadedDomain::LoadedDomain(const nb::object& loaded)
    : adapter_(loaded),
      domain_(loaded.attr("domain")),
      construct_(loaded.attr("construct")),
      objective_(loaded.attr("objective")),
      violation_(loaded.attr("violation")),
      copy_(loaded.attr("copy")),
      distance_(loaded.attr("distance")),
      constructs_alike_(nb::cast<bool>(loaded.attr("constructs_alike"))),
      magnitude_(nb::cast<double>(loaded.attr("magnitude"))),
      objective_names_(from_python(loaded.attr("objectives"))) {
    for (const Json& objective : objective_names_) {
        objectives_.push_back({sizeof(jm_objective),
                               objective[1].get<bool>() ? JM_MAXIMISE : JM_MINIMISE,
                               jm::text(objective[0].get_ref<const std::string&>()),
                               {}});
    }
    for (const nb::handle described : loaded.attr("heuristics")) {
        const PythonHeuristic& heuristic = heuristics_.emplace_back(heuristic_from(described));
        const auto bit = [](bool used, std::uint32_t use) { return used ? use : 0; };
        kinds_.push_back(
            {nb::cast<std::uint32_t>(described[1]),
             bit(heuristic.takes(Argument::intensity), JM_USES_INTENSITY) |
                 bit(heuristic.takes(Argument::depth), JM_USES_DEPTH) |
                 bit(heuristic.takes(Argument::cost) && violation_, JM_USES_VIOLATION_PRICE)});
    }
    for (const PythonHeuristic& heuristic : heuristics_) {
        names_.push_back(jm::text(heuristic.name));
    }
    info_ = {sizeof info_,
             static_cast<std::uint32_t>(objectives_.size()),
             objectives_.data(),
             kinds_.size(),
             kinds_.data(),
             names_.data(),
             {},
             {},
             std::max(1e6, 1e3 * magnitude_),
             nb::cast<std::uint64_t>(loaded.attr("dimension")),
             {}};
    sample_.object = Ref(loaded.attr("sample"));
    read_objectives(loaded.attr("sample_objective"), sample_);
}

HeldSolution LoadedDomain::construct(nb::handle rng) const {
    nb::object solution = call_with(construct_, rng);
    if (solution.is_none()) {
        refuse("construct", solution);
    }
    return valued(std::move(solution));
}

nb::object LoadedDomain::copy(nb::handle solution) const {
    nb::object made = copy_ ? call_with(copy_, solution) : deep_copy(solution, *domain_);
    if (made.is_none()) {
        refuse("copy", made);
    }
    return made;
}

HeldSolution LoadedDomain::valued(nb::object solution) const {
    HeldSolution held{Ref(std::move(solution))};
    if (!held.object) {
        throw BadInput("None is no solution");
    }
    read_objectives(call_with(objective_, *held.object), held);
    return held;
}

// An infinitely bad objective counts as a violation, since the host takes only finite ones.
void LoadedDomain::read_objectives(nb::handle returned, HeldSolution& solution) const {
    const std::size_t count = objectives_.size();
    const nb::object items = items_of(returned);
    if ((items ? nb::len(items) : 1) != count) {
        refuse("objective", returned);
    }
    for (std::size_t k = 0; k < count; ++k) {
        const double worse = objectives_[k].sense == JM_MAXIMISE ? -1 : 1;
        const double value =
            number_from("objective", items ? PyTuple_GetItem(items.ptr(), k) : returned.ptr());
        const bool infeasible = value == worse * jm::infinity;
        if (!infeasible && !std::isfinite(value)) {
            refuse("objective", returned);
        }
        solution.objectives[k] = infeasible ? worse * magnitude_ : value;
        solution.violation += infeasible ? 1 : 0;
    }
    if (violation_) {
        solution.violation += violation_from(call_with(violation_, *solution.object));
    }
}

double LoadedDomain::violation_from(nb::handle returned) const {
    if (const nb::object items = items_of(returned)) {
        double sum = 0;
        for (const nb::handle item : items) {
            sum += excess_in(item);
        }
        return sum;
    }
    return excess_in(returned);
}

double LoadedDomain::excess_in(nb::handle violation) const {
    const double amount = number_from("violation", violation);
    if (std::isnan(amount) || amount == jm::infinity) {
        refuse("violation", violation);
    }
    return std::max(amount, 0.0);
}

double LoadedDomain::distance(nb::handle a, nb::handle b) const {
    return number_from("distance", (*distance_)(a, b));
}

double LoadedDomain::scalar(const HeldSolution& solution, const jm_preference* preference) const {
    Objectives minimised = solution.objectives;
    for (std::size_t k = 0; k < objectives_.size(); ++k) {
        minimised[k] *= objectives_[k].sense == JM_MAXIMISE ? -1 : 1;
    }
    return preference == nullptr
               ? minimised[0]
               : jm::scalarise(*preference, {minimised.data(), objectives_.size()});
}

double LoadedDomain::number_from(const char* method, nb::handle returned) const {
    const double number = PyFloat_AsDouble(returned.ptr());
    if (number == -1 && PyErr_Occurred() != nullptr) {
        PyErr_Clear();
        refuse(method, returned);
    }
    return number;
}

void LoadedDomain::refuse(const char* method, nb::handle returned) const {
    adapter().attr("refuse")(method, returned);
    throw Fault("the adapter did not refuse");
}

}  // namespace journeyman::python
