// An instance of a domain that is written in Python. All of this needs the GIL.
#pragma once

#include "binding/python.hpp"
#include "search/instance.hpp"

namespace journeyman::python {

// Nothing changes the object while it is here, so copies share it. A heuristic gets a true copy.
struct HeldSolution {
    Ref object;
    Objectives objectives{};  // In their natural sign.
    double violation = 0;
};

// What a heuristic may ask for besides its solutions, as `_adapter.py` numbers them.
enum class Argument { rng, intensity, depth, cost, expired };

struct PythonHeuristic {
    bool takes(Argument argument) const { return std::ranges::count(arguments, argument) > 0; }

    std::string name;
    Ref function;
    Ref keywords;  // A tuple with a name for each of `arguments`, or empty for none.
    std::vector<Argument> arguments;
};

class LoadedDomain {
public:
    // From the package's `Loaded`.
    explicit LoadedDomain(const nb::object& loaded);
    LoadedDomain(const LoadedDomain&) = delete;
    LoadedDomain& operator=(const LoadedDomain&) = delete;

    const jm_instance_info& info() const { return info_; }
    nb::handle adapter() const { return *adapter_; }
    const PythonHeuristic& heuristic(std::uint32_t number) const { return heuristics_[number]; }
    // The solution that was constructed in loading.
    const HeldSolution& sample() const { return sample_; }
    // Whether `construct` draws no random numbers.
    bool constructs_alike() const { return constructs_alike_; }

    HeldSolution construct(nb::handle rng) const;
    nb::object copy(nb::handle solution) const;
    HeldSolution valued(nb::object solution) const;
    double distance(nb::handle a, nb::handle b) const;
    // The minimised objective, under the preference if there is one.
    double scalar(const HeldSolution& solution, const jm_preference* preference) const;

private:
    void read_objectives(nb::handle returned, HeldSolution& solution) const;
    double violation_from(nb::handle returned) const;
    double excess_in(nb::handle violation) const;
    double number_from(const char* method, nb::handle returned) const;
    [[noreturn]] void refuse(const char* method, nb::handle returned) const;

    Ref adapter_;
    Ref domain_;
    Ref construct_;
    Ref objective_;
    Ref violation_;
    Ref copy_;
    Ref distance_;
    bool constructs_alike_;
    double magnitude_;  // Of the sample's objectives.
    std::vector<PythonHeuristic> heuristics_;
    HeldSolution sample_;

    Json objective_names_;
    std::vector<jm_objective> objectives_;
    std::vector<jm_heuristic> kinds_;
    std::vector<jm_text> names_;
    jm_instance_info info_{};
};

}  // namespace journeyman::python
