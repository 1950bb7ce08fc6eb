#include <fmt/ranges.h>

#include "hyflex/conventions.hpp"
#include "journeyman/domain.hpp"
#include "maxcut/generator.hpp"
#include "maxcut/heuristics.hpp"

namespace maxcut {
namespace {

class Domain {
public:
    static jm::DomainAbout about() {
        return {{"maxcut",
                 "Two sides of a graph with the most weight on the edges between them",
                 {hyflex::heuristics_parameter()}},
                "apprentice",
                "sol|txt",
                "",
                {jm::parameter::choice("kind", "any", kind_names,
                                       "The family of graphs; with any, the seed picks one.")}};
    }
    static std::uint32_t recognise(jm::Files files) {
        return recognise_graph(hyflex::first_lines(files));
    }
    static std::string generate(std::uint64_t size, std::uint64_t seed,
                                const jm::Settings& settings) {
        return maxcut::generate(size, seed, settings.choice<Kind>("kind"));
    }

    Domain(jm::Files files, const jm::Settings& /*settings*/, jm::Sink /*warn*/)
        : graph_(read_graph(jm::only(files))) {}

    jm::InstanceInfo info() const {
        jm::InstanceInfo info;
        info.objectives = {{"cut weight", "", JM_MAXIMISE}};
        info.heuristic_set = "classic";
        info.dimension = graph_.size();
        return info;
    }
    double cost_scale() const {
        double sum = 0;
        for (const Edge& edge : graph_.edges()) {
            sum += static_cast<double>(std::abs(edge.weight));
        }
        return sum > 0 ? sum / graph_.edges().size() : 1;
    }

    using Solution = Cut;

    class Context : public Heuristics {
    public:
        Context(const Domain& domain, jm::Host host, std::uint64_t seed)
            : Heuristics(domain.graph_, host, seed) {}

        void construct(Cut& cut, const jm_preference* /*preference*/) { cut = greedy_cut(); }
        jm::Value value(const Cut& cut) const { return static_cast<double>(cut.weight); }
        jm::Value recompute(const Cut& cut) const {
            return static_cast<double>(graph().cut_weight(cut.sides));
        }
        // Exchanging the sides gives the same cut.
        double distance(const Cut& a, const Cut& b) const {
            const int differences = hyflex::count_differences(a.sides, b.sides);
            return static_cast<double>(std::min(differences, graph().size() - differences)) /
                   graph().size();
        }

        std::string write(const Cut& cut, std::string_view /*format*/) const {
            return hyflex::write_subset(cut.sides,
                                        fmt::format("One side of a cut of weight {}", cut.weight));
        }
        void read(jm::File file, Cut& cut, jm::Sink /*warn*/) const {
            cut = {graph(), hyflex::read_subset(file, "vertex", graph().size())};
        }

        std::string json(const Cut& cut) const {
            return fmt::format(R"({{"side":[{}]}})", fmt::join(hyflex::members(cut.sides), ","));
        }
        std::string summary(const Cut& cut) const {
            const auto one_side = std::ranges::count(cut.sides, 1);
            return fmt::format("The sides have {} and {} of the vertices.\n", one_side,
                               graph().size() - one_side);
        }
    };

private:
    Graph graph_;
};

}  // namespace
}  // namespace maxcut

JOURNEYMAN_DOMAIN(maxcut::Domain)
