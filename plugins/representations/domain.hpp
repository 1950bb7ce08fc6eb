// A domain over a function. To make a plugin, derive a class that has `about` and builds a Problem:
//
//   struct Mine : representations::Domain<representations::Permutation> {
//       static jm::DomainAbout about();
//       explicit Mine(const jm::LoadRequest& request) : Domain(problem_of(request)) {}
//   };
#pragma once

#include <fmt/ranges.h>

#include "journeyman/domain.hpp"
#include "representations/integers.hpp"
#include "representations/permutation.hpp"

namespace representations {

// `Representation` is Permutation or Integers.
template <class Representation>
class Domain {
public:
    explicit Domain(Problem problem) : problem_(std::move(problem), Representation::any_items) {}

    jm::InstanceInfo info() const {
        jm::InstanceInfo info;
        info.objectives = problem_.objectives;
        info.prohibitive_price = problem_.prohibitive_price();
        info.dimension = problem_.size();
        return info;
    }

    using Solution = representations::Solution;

    class Context : public Representation {
    public:
        Context(const Domain& domain, jm::Host host, std::uint64_t seed)
            : Representation(domain.problem_, host, seed) {}

        static auto heuristics(const Domain& domain) {
            return Representation::heuristics_for(domain.problem_);
        }

        void construct(Solution& solution, const jm_preference* /*preference*/) {
            solution.items = Representation::any_items(this->problem_, this->random_);
            this->value_anew(solution);
        }
        jm::Value value(const Solution& solution) const { return solution.value; }
        jm::Value recompute(const Solution& solution) const {
            return this->problem_.value_of(solution.items).value_or(solution.value);
        }

        std::string write(const Solution& solution, std::string_view /*format*/) const {
            return fmt::format("{}\n", fmt::join(solution.items, " "));
        }
        void read(jm::File file, Solution& solution, jm::Sink /*warn*/) const {
            solution = this->problem_.read(file, Representation::distinct_items);
        }
        jm::Value evaluate(jm::File file, jm::Sink /*violation*/) const {
            return this->problem_.read(file, Representation::distinct_items).value;
        }

        std::string json(const Solution& solution) const {
            return fmt::format(R"({{"solution":[{}]}})", fmt::join(solution.items, ","));
        }
        std::string summary(const Solution& solution) const {
            return abridged(solution.items, 200) + "\n";
        }
    };

private:
    ScaledProblem problem_;
};

}  // namespace representations
