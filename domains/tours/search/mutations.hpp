// Small random changes to the current tour. Each activates the nodes whose edges it changes.
#pragma once

#include "tours/search/workspace.hpp"

namespace tour {

// Reverses a segment so that a random node meets one of its candidates.
void reverse_segment(Workspace& space);

// Moves up to three consecutive nodes next to one of their candidates.
void move_segment(Workspace& space);

// Exchanges four edges in a way that no chain undoes (Martin, Otto and Felten 1991). They lie
// within random walks of `walk` steps along candidate edges.
void double_bridge(Workspace& space, int walk);

// Where the instance has clusters, sometimes fills `long_edge_ends`. A double bridge then cuts
// mostly those edges, which changes the order of the clusters.
void find_long_edges(Workspace& space);

}  // namespace tour
