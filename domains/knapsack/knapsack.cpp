#include <fmt/ranges.h>

#include "hyflex/conventions.hpp"
#include "journeyman/domain.hpp"
#include "knapsack/generator.hpp"
#include "knapsack/heuristics.hpp"

namespace knapsack {
namespace {

class Domain {
public:
    static jm::DomainAbout about() {
        return {{"knapsack",
                 "The most profitable items that fit within a capacity",
                 {hyflex::heuristics_parameter()}},
                "apprentice",
                "sol|txt",
                "",
                {jm::parameter::choice("kind", "any", kind_names,
                                       "How profits follow weights; with any, the seed picks.")}};
    }
    static std::uint32_t recognise(jm::Files files) {
        return names_its_count(hyflex::first_lines(files)) ? JM_RECOGNISED : JM_FOREIGN;
    }
    static std::string generate(std::uint64_t size, std::uint64_t seed,
                                const jm::Settings& settings) {
        return knapsack::generate(size, seed, settings.choice<Kind>("kind"));
    }

    Domain(jm::Files files, const jm::Settings& /*settings*/, jm::Sink /*warn*/)
        : problem_(read_problem(jm::only(files))) {}

    jm::InstanceInfo info() const {
        jm::InstanceInfo info;
        info.objectives = {{"profit", "", JM_MAXIMISE}};
        info.heuristic_set = "classic";
        info.dimension = problem_.size();
        return info;
    }
    // About the gap between successive profits, which a swap near the optimum gains or loses.
    double cost_scale() const {
        const auto highest = problem_.items[problem_.most_valuable_first.front()].profit;
        return std::max(1.0, static_cast<double>(highest) / problem_.size());
    }

    using Solution = Selection;

    class Context : public Heuristics {
    public:
        Context(const Domain& domain, jm::Host host, std::uint64_t seed)
            : Heuristics(domain.problem_, host, seed) {}

        void construct(Solution& solution, const jm_preference* /*preference*/) const {
            solution = select(hyflex::Subset(problem().size()));
        }
        jm::Value value(const Solution& solution) const {
            return static_cast<double>(solution.total.profit);
        }
        jm::Value recompute(const Solution& solution) const { return checked(solution.packed, {}); }
        double distance(const Solution& a, const Solution& b) const {
            // The share of the items in either that are not in both.
            const int differences = hyflex::count_differences(a.packed, b.packed);
            return differences == 0 ? 0 : 2.0 * differences / (a.count + b.count + differences);
        }

        std::string write(const Solution& solution, std::string_view /*format*/) const {
            return hyflex::write_subset(
                solution.packed, fmt::format("Packed items, of profit {}", solution.total.profit));
        }
        void read(jm::File file, Solution& solution, jm::Sink warn) const {
            const hyflex::Subset listed = hyflex::read_subset(file, "item", problem().size());
            solution = select(listed);
            if (solution.packed != listed) {
                warn(fmt::format("the items in {} exceed the capacity; some are left out",
                                 file.name));
            }
        }
        jm::Value evaluate(jm::File file, jm::Sink violation) const {
            return checked(hyflex::read_subset(file, "item", problem().size()), violation);
        }

        std::string json(const Solution& solution) const {
            return fmt::format(R"({{"weight":{},"items":[{}]}})", solution.total.weight,
                               fmt::join(hyflex::members(solution.packed), ","));
        }
        std::string summary(const Solution& solution) const {
            return fmt::format("{} of {} items are packed, with a weight of {} out of {}.\n",
                               solution.count, problem().size(), solution.total.weight,
                               problem().capacity);
        }

    private:
        jm::Value checked(const hyflex::Subset& packed, jm::Sink violation) const {
            const Item total = problem().total(packed);
            const auto excess = std::max<std::int64_t>(total.weight - problem().capacity, 0);
            if (excess > 0) {
                violation(fmt::format("the items weigh {}, but the capacity is {}", total.weight,
                                      problem().capacity));
            }
            return {static_cast<double>(total.profit), static_cast<double>(excess)};
        }
    };

private:
    Problem problem_;
};

}  // namespace
}  // namespace knapsack

JOURNEYMAN_DOMAIN(knapsack::Domain)
