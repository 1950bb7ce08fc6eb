#pragma once

#include <vector>

#include "routing/classic/scratch.hpp"

namespace routing::classic {

// Heuristics 2 and 3. They take out the customers near a place or a time, and insert them again.
class RadialRuin {
public:
    explicit RadialRuin(Scratch& scratch);

    void by_location(Solution& solution, double intensity);
    void by_time(Solution& solution, double intensity);

private:
    template <class Test>
    void rebuild(Solution& solution, const Test& doomed);
    void by_window(Solution& solution, double intensity);
    double reach(int centre);

    Scratch& scratch_;
    std::vector<double> reaches_;  // From each node to the farthest; negative until needed.
    std::vector<int> removed_;
};

}  // namespace routing::classic
