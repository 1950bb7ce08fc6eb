#include "routing/search/k_opt_move.hpp"

namespace routing::k_opt {
namespace {

bool is_after(int end) { return end % 2 == 1; }

// For each loose end, the one at the other end of its piece, or `nowhere` if that is the depot.
Partners far_ends(std::span<const Cut> cuts) {
    Partners far;
    far.fill(nowhere);
    const int count = static_cast<int>(cuts.size());
    for (int cut = 0; cut < count; ++cut) {
        int next = nowhere;
        for (int other = 0; other < count; ++other) {
            if (cuts[other].slot == cuts[cut].slot && cuts[other].position > cuts[cut].position &&
                (next == nowhere || cuts[other].position < cuts[next].position)) {
                next = other;
            }
        }
        if (next != nowhere) {
            far[2 * cut + 1] = 2 * next;
            far[2 * next] = 2 * cut + 1;
        }
    }
    return far;
}

}  // namespace

bool trace(const Solution& solution, std::span<const Cut> cuts, const Partners& partners, bool open,
           Splice& splice) {
    const Partners far = far_ends(cuts);
    const int ends = 2 * static_cast<int>(cuts.size());
    const auto piece_at = [&](int end, bool reversed) {
        const auto [slot, position] = cuts[end / 2];
        const Route& route = solution[slot];
        const int other = far[end] != nowhere ? cuts[far[end] / 2].position
                          : is_after(end)     ? route.size()
                                              : 0;
        return Piece{&route, std::min(position, other), std::max(position, other), reversed};
    };

    unsigned joined = 0;
    std::array<int, max_cuts> vacated;  // The slots whose starts another route ends on.
    int vacant = 0;
    splice.clear();
    // Routes set out along their old starts. Only if two starts meet does one set out from an end.
    for (const int side : {0, 1}) {
        for (int start = side; start < ends; start += 2) {
            if (far[start] != nowhere || (joined >> start & 1U) != 0) {
                continue;
            }
            splice.add(piece_at(start, is_after(start)));
            int entering = start;
            for (int leaving = start; leaving != nowhere; leaving = far[entering]) {
                entering = partners[leaving];
                joined |= 1U << leaving | 1U << entering;
                splice.add(piece_at(entering, !is_after(entering)));
            }
            if (!is_after(entering)) {
                if (open) {
                    return false;
                }
                vacated[vacant++] = cuts[entering / 2].slot;
            }
            splice.finish_route(is_after(start) ? vacated[--vacant] : cuts[start / 2].slot);
        }
    }
    return joined + 1 == 1U << ends;
}

}  // namespace routing::k_opt
