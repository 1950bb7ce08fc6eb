#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "hyflex/conventions.hpp"
#include "journeyman/domain.hpp"
#include "maxsat/dimacs.hpp"
#include "maxsat/generator.hpp"
#include "maxsat/heuristics.hpp"

namespace maxsat {
namespace {

class Domain {
public:
    static jm::DomainAbout about() {
        return {{"maxsat",
                 "Truth values that leave the fewest clauses unsatisfied",
                 {hyflex::heuristics_parameter()}},
                "apprentice",
                "sol|txt",
                "",
                {jm::parameter::choice("kind", "any", kind_names,
                                       "The family of formulas; with any, the seed picks one."),
                 jm::parameter::real("ratio", "", 0.1, 20,
                                     "Clauses to a variable, for random, planted and mixed.")}};
    }
    static std::uint32_t recognise(jm::Files files) {
        return looks_like_cnf(hyflex::opening(files)) ? JM_RECOGNISED : JM_FOREIGN;
    }
    static std::string generate(std::uint64_t size, std::uint64_t seed,
                                const jm::Settings& settings) {
        return maxsat::generate(
            size, seed, settings.choice<Kind>("kind"),
            settings.has("ratio") ? std::optional(settings.real("ratio")) : std::nullopt);
    }

    Domain(jm::Files files, const jm::Settings& /*settings*/, jm::Sink /*warn*/)
        : formula_(read_cnf(jm::only(files))) {}

    jm::InstanceInfo info() const {
        jm::InstanceInfo info;
        info.objectives = {{"unsatisfied clauses", ""}};
        info.heuristics = Heuristics::list();
        info.heuristic_set = "classic";
        info.dimension = formula_.variables();
        return info;
    }
    double cost_scale() const { return 1; }

    using Solution = Assignment;

    class Context : public Heuristics {
    public:
        Context(const Domain& domain, jm::Host host, std::uint64_t seed)
            : Heuristics(domain.formula_, host, seed), problem_(domain.formula_) {}

        void construct(Solution& solution, const jm_preference* /*preference*/) {
            Heuristics::construct(solution);
        }
        jm::Value value(const Solution& solution) const { return solution.cost(); }
        jm::Value recompute(const Solution& solution) const {
            return problem_.unsatisfied(solution.values());
        }

        bool equal(const Solution& a, const Solution& b) const { return a.values() == b.values(); }
        double distance(const Solution& a, const Solution& b) const {
            const int differing =
                std::inner_product(a.values().begin(), a.values().end(), b.values().begin(), 0,
                                   std::plus(), std::bit_xor());
            return static_cast<double>(differing) / problem_.variables();
        }

        std::string write(const Solution& solution, std::string_view /*format*/) const {
            return write_values(solution.values(), solution.cost());
        }
        void read(jm::File file, Solution& solution, jm::Sink warn) const {
            hyflex::PermutationCheck check("variable", problem_.variables());
            Values values = read_values(file, problem_.variables(), check);
            check.report(warn, fmt::format(" in {}; the assignment is mended", file.name));
            std::ranges::replace(values, unassigned, 0);
            solution.reset(problem_, values);
        }
        jm::Value evaluate(jm::File file, jm::Sink violation) const {
            hyflex::PermutationCheck check("variable", problem_.variables());
            const int cost = problem_.unsatisfied(read_values(file, problem_.variables(), check));
            check.report(violation);
            return {static_cast<double>(cost), static_cast<double>(check.faults())};
        }

        std::string json(const Solution& solution) const {
            return fmt::format(R"({{"satisfied":{},"assignment":[{}]}})", satisfied(solution),
                               fmt::join(signed_numbers(solution.values()), ","));
        }
        std::string summary(const Solution& solution) const {
            return fmt::format("{} of {} clauses are satisfied, with {} of {} variables true.\n",
                               satisfied(solution), problem_.written_clauses(),
                               std::ranges::count(solution.values(), 1), problem_.variables());
        }

    private:
        int satisfied(const Solution& solution) const {
            return problem_.written_clauses() - solution.cost();
        }

        const Formula& problem_;
    };

private:
    Formula formula_;
};

}  // namespace
}  // namespace maxsat

JOURNEYMAN_DOMAIN(maxsat::Domain)
