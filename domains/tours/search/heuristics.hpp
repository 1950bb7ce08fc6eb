#pragma once

#include <vector>

#include "tours/search/edge_assembly.hpp"
#include "tours/search/lin_kernighan.hpp"
#include "tours/search/pareto_neighbourhoods.hpp"
#include "tours/search/reinsertion.hpp"

namespace tour {

// The `modern` heuristics, as one thread applies them.
class Heuristics {
public:
    // The neighbourhoods for the archive are listed only where there are several objectives.
    static std::vector<jm::Heuristic> list(const Problem& problem);

    Heuristics(const Problem& problem, const EdgePool& pool, jm::Host host, std::uint64_t seed);
    Heuristics(const Heuristics&) = delete;
    Heuristics& operator=(const Heuristics&) = delete;

    void construct(Tour& tour, const jm_preference* preference);
    void apply(jm::Move& move, Tour& tour, const Tour* mate);

private:
    void change(const jm::Move& move, const Tour* mate);
    void descend(Reach reach);
    void explore(const jm::Move& move);
    void store(Tour& tour);

    Workspace space_;
    LinKernighan lin_kernighan_{space_};
    ParetoNeighbourhoods neighbourhoods_{space_};
    Reinsertion reinsertion_{space_};
    EdgeAssembly assembly_{space_};
    std::uint64_t searched_preference_ = 0;
    double local_optimum_ = 0;
    int search_level_ = 0;
};

}  // namespace tour
