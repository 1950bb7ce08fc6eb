#pragma once

#include <vector>

#include "routing/classic/toolkit.hpp"

namespace routing::classic {

// Heuristics 2 and 3. They take out the customers near a place or a time, and insert them again.
class RadialRuin {
public:
    explicit RadialRuin(Toolkit& kit);

    void by_location(Solution& solution, double intensity);
    void by_time(Solution& solution, double intensity);

private:
    template <class Test>
    void rebuild(Solution& solution, const Test& doomed);
    void by_window(Solution& solution, double intensity);
    double reach(int centre);

    Toolkit& kit_;
    std::vector<double> reaches_;  // From each node to the farthest; negative until needed.
    std::vector<int> removed_;
};

}  // namespace routing::classic
