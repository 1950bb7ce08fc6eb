#include <fmt/format.h>

#include "binpacking/comparison.hpp"
#include "binpacking/fitting.hpp"
#include "binpacking/generator.hpp"
#include "binpacking/heuristics.hpp"
#include "binpacking/packing_files.hpp"
#include "binpacking/reader.hpp"
#include "hyflex/blocks.hpp"
#include "journeyman/domain.hpp"

namespace binpacking {
namespace {

// From scratch. An overfull bin can make it negative.
double cost_of(const Problem& problem, const Bins& bins) {
    // Its 64 bits of mantissa hold the sums exactly.
    using Exact = long double;
    const Exact full = static_cast<Exact>(problem.capacity) * problem.capacity;
    Exact lacking = 0;
    for (const std::vector<int>& items : bins) {
        const auto load = static_cast<Exact>(load_of(problem, items));
        lacking += full - load * load;
    }
    return bins.empty() ? 1
                        : static_cast<double>(lacking) / static_cast<double>(full * bins.size());
}

class Domain {
public:
    static jm::DomainAbout about() {
        return {{"binpacking",
                 "Items of one dimension in few and well-filled bins",
                 {hyflex::heuristics_parameter(), hyflex::instance_parameter()}},
                "apprentice",
                "sol|txt",
                "",
                {jm::parameter::choice("kind", "any", kind_names,
                                       "The family of sizes; with any, the seed picks one.")}};
    }
    static std::uint32_t recognise(jm::Files files) {
        return looks_like_items(hyflex::opening(files)) ? JM_RECOGNISED : JM_FOREIGN;
    }
    static std::vector<std::string> labels(jm::Files files) { return item_labels(jm::only(files)); }
    static std::string generate(std::uint64_t size, std::uint64_t seed,
                                const jm::Settings& settings) {
        return binpacking::generate(size, seed, settings.choice<Kind>("kind"));
    }

    Domain(jm::Files files, const jm::Settings& settings, jm::Sink /*warn*/)
        : problem_(read_items(jm::only(files), settings.string("instance"))) {}

    jm::InstanceInfo info() const {
        jm::InstanceInfo info;
        info.objectives = {{"slack", ""}};
        info.heuristics = Heuristics::list();
        info.heuristic_set = "classic";
        info.dimension = problem_.items();
        return info;
    }
    // The effect of moving half an average item between two bins of equal load.
    double cost_scale() const {
        const double mean_share =
            static_cast<double>(problem_.total_size()) / problem_.items() / problem_.capacity;
        return mean_share * mean_share / 2 / static_cast<double>(problem_.bins_by_volume());
    }

    using Solution = Packing;

    class Context : public Heuristics {
    public:
        Context(const Domain& domain, jm::Host host, std::uint64_t seed)
            : Heuristics(domain.problem_, host, seed),
              goods_(domain.problem_),
              comparison_(goods_) {}

        void construct(Solution& solution, const jm_preference* /*preference*/) {
            Heuristics::construct(solution);
        }
        void copy(const Solution& from, Solution& to) const { to.copy(from); }
        jm::Value value(const Solution& solution) const { return solution.cost(); }
        jm::Value recompute(const Solution& solution) const {
            const Bins bins = solution.lists();
            std::vector<int> packed;
            bool overfull = false;
            for (const std::vector<int>& items : bins) {
                packed.insert(packed.end(), items.begin(), items.end());
                overfull = overfull || load_of(goods_, items) > goods_.capacity;
            }
            std::ranges::sort(packed);
            return {cost_of(goods_, bins),
                    overfull || packed != hyflex::numbers_below(goods_.items()) ? 1.0 : 0.0};
        }

        bool equal(const Solution& a, const Solution& b) {
            return a.cost() == b.cost() && comparison_.unmatched_items(a, b) == 0;
        }
        double distance(const Solution& a, const Solution& b) {
            return static_cast<double>(comparison_.unmatched_items(a, b)) / goods_.items();
        }

        std::string write(const Solution& solution, std::string_view /*format*/) const {
            return write_bins(goods_, solution.lists());
        }
        void read(jm::File file, Solution& solution, jm::Sink warn) const {
            hyflex::PermutationCheck check("item", goods_.items());
            mend(goods_, read_bins(goods_, file, check), solution);
            check.report(warn, fmt::format(" in {}; the packing is mended", file.name));
        }
        jm::Value evaluate(jm::File file, jm::Sink violation) const {
            hyflex::PermutationCheck check("item", goods_.items());
            const double cost = cost_of(goods_, read_bins(goods_, file, check));
            check.report(violation);
            return {cost, static_cast<double>(check.faults())};
        }

        std::string json(const Solution& solution) const {
            return bins_as_json(goods_, solution.lists());
        }
        std::string summary(const Solution& solution) const {
            return fmt::format("Bins: {}, of which {} are full. The sizes alone need {}.\n",
                               solution.used(), solution.first_rank_within(goods_.capacity - 1),
                               goods_.bins_by_volume());
        }
        void draw(const Solution& solution, jm::Canvas canvas) const {
            draw_bins(goods_, solution.lists(), canvas);
        }

    private:
        const Problem& goods_;
        Comparison comparison_;
    };

private:
    Problem problem_;
};

}  // namespace
}  // namespace binpacking

JOURNEYMAN_DOMAIN(binpacking::Domain)
