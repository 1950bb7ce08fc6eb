#include "routing/search/lin_kernighan.hpp"

namespace routing {
namespace {

// How many neighbours are tried after the first cut, the second, and so on.
constexpr int first_breadth = 6;
constexpr int second_breadth = 4;
constexpr int third_breadth = 2;
constexpr int later_breadth = 1;
// Beside long arcs the gain prunes nothing.
constexpr int max_joins = 100;
constexpr double long_arc_share = 0.5;  // Of the chains that start in a cluster.

int breadth(int cuts) {
    return cuts == 1   ? first_breadth
           : cuts == 2 ? second_breadth
           : cuts == 3 ? third_breadth
                       : later_breadth;
}

}  // namespace

bool LinKernighan::apply(Solution& solution, int customer, bool after,
                         const CostEvaluator& evaluator, Reach reach) {
    solution_ = &solution;
    index_ = &workspace_.index(solution);
    evaluator_ = evaluator;
    reach_ = reach;
    joins_left_ = max_joins;
    long_arc_ = 0;
    const Instance& instance = workspace_.instance();
    // A descent overlooks nothing, and must start where it is told to.
    if (instance.in_cluster(customer) && reach.skip > 0 &&
        workspace_.random().chance(long_arc_share)) {
        long_arc_ = instance.gap(customer) * workspace_.random().uniform(0.1, 0.8);
        const int last = end_of_visit(customer, after);
        const bool at_depot =
            !instance.is_customer(after ? (*index_)[last].next : (*index_)[last].previous);
        customer = at_depot ? customer : last;
        long_arc_ = at_depot ? 0 : long_arc_;
    }
    const Visit& visit = (*index_)[customer];
    first_end_ = after ? 1 : 0;
    const double relief = enter(0, {visit.slot, visit.position + (after ? 1 : 0)});
    return extend(
        1, 1 - first_end_,
        evaluator.allowance * length_per_cost_ + relief + (after ? visit.arc_out : visit.arc_in));
}

// Adds a cut, and returns the penalty that a route new to the chain might shed, as a length.
inline double LinKernighan::enter(int count, Cut cut) {
    const Route& route = (*solution_)[cut.slot];
    cuts_[count] = cut;
    nodes_[2 * count] = route[cut.position - 1];
    nodes_[2 * count + 1] = route[cut.position];
    const double relief = evaluator_.relief(route);
    if (relief == 0) {
        return 0;
    }
    const bool known = std::any_of(cuts_.begin(), cuts_.begin() + count,
                                   [&](Cut other) { return other.slot == cut.slot; });
    return known ? 0 : relief * length_per_cost_;
}

// Whether a loose end is the far end of an open route, which joins anything at no cost.
inline bool LinKernighan::is_free(int end) const {
    return nodes_[end] == workspace_.instance().open_node() && end % 2 == 1;
}

// The least that joining two loose ends can cost, before the direction of travel is known.
inline double LinKernighan::span(int from, int to) const {
    if (is_free(from) || is_free(to)) {
        return 0;
    }
    const Instance& instance = workspace_.instance();
    const auto [low, high] = std::minmax(nodes_[from], nodes_[to]);
    const double outward = instance.distance(low, high);
    return instance.problem().metric.symmetric()
               ? outward
               : std::min(outward, instance.problem().metric(high, low));
}

// The last customer before a long arc or the depot, going on or back from this one.
int LinKernighan::end_of_visit(int customer, bool after) const {
    const Visit& visit = (*index_)[customer];
    const Route& route = (*solution_)[visit.slot];
    int position = visit.position;
    while (after && position + 1 < route.size() && route.prefix(position + 1).arc < long_arc_) {
        ++position;
    }
    while (!after && position > 0 && route.prefix(position).arc < long_arc_) {
        --position;
    }
    return route[position];
}

bool LinKernighan::join_near(int count, int end, double gain) {
    jm::Random& random = workspace_.random();
    const int node = nodes_[end];
    const Visit& own = (*index_)[node];
    int tries = breadth(count);
    for (const Neighbour& neighbour : workspace_.instance().neighbours(node)) {
        if (neighbour.distance >= gain || tries == 0 || joins_left_ <= 0) {
            break;
        }
        const Visit& visit = (*index_)[neighbour.customer];
        if (visit.slot == nowhere || neighbour.customer == own.previous ||
            neighbour.customer == own.next || random.chance(reach_.skip)) {
            continue;
        }
        --tries;
        const double left = gain - neighbour.distance;
        const bool first_side = (random.next() & 1U) != 0;
        for (const bool after : {first_side, !first_side}) {
            if (join(count, end, {visit.slot, visit.position + (after ? 1 : 0)}, !after,
                     left + (after ? visit.arc_out : visit.arc_in))) {
                return true;
            }
        }
    }
    return false;
}

// Joins the loose end to where some route enters or leaves its own cluster, or one nearby.
bool LinKernighan::join_across_gap(int count, int end, double gain) {
    const Instance& instance = workspace_.instance();
    jm::Random& random = workspace_.random();
    const int node = nodes_[end];
    const auto near = instance.neighbours(node);
    const auto far = instance.far_neighbours(node);
    int tries = breadth(count);
    for (int rank = -1; rank < std::ssize(far) && tries > 0 && joins_left_ > 0; ++rank) {
        const int partner = rank < 0 ? near[random.below(near.size())].customer : far[rank];
        if ((*index_)[partner].slot == nowhere || random.chance(reach_.skip)) {
            continue;
        }
        tries -= rank < 0 ? 0 : 1;
        const bool first_side = (random.next() & 1U) != 0;
        for (const bool after : {first_side, !first_side}) {
            const int last = end_of_visit(partner, after);
            const Visit& visit = (*index_)[last];
            const double left = gain - instance.problem().metric.shorter_way(node, last);
            work_ += 2;
            if (last != node && left > 0 &&
                join(count, end, {visit.slot, visit.position + (after ? 1 : 0)}, !after,
                     left + (after ? visit.arc_out : visit.arc_in))) {
                return true;
            }
        }
    }
    return false;
}

// Tries the partners for the loose `end`. `gain` is what the chain may still spend.
bool LinKernighan::extend(int count, int end, double gain) {
    if (is_free(end)) {
        return false;
    }
    if (long_arc_ > 0 ? join_across_gap(count, end, gain) : join_near(count, end, gain)) {
        return true;
    }
    jm::Random& random = workspace_.random();
    const int node = nodes_[end];
    const Visit& own = (*index_)[node];
    // The depot is on no neighbour list. The customer may take over the end of some route.
    if (!workspace_.instance().is_customer(node) || count > 2) {
        return false;
    }
    const int fixed = solution_->subproblem().fixed;
    const int slot = fixed + random.below(solution_->size() - fixed);
    const Route& route = (*solution_)[slot];
    const double homeward = workspace_.instance().distance(node, route.type().end);
    return homeward < gain && own.next != route.type().end &&
           join(count, end, {slot, route.size()}, true,
                gain - homeward + (*index_)[route[route.size() - 1]].arc_out);
}

// Makes another cut, and joins `end` to the loose end before or after it.
bool LinKernighan::join(int count, int end, Cut cut, bool after, double gain) {
    for (int earlier = 0; earlier < count; ++earlier) {
        if (cuts_[earlier] == cut) {
            return false;
        }
    }
    ++work_;
    --joins_left_;
    gain += enter(count, cut);
    const int joined = 2 * count + (after ? 1 : 0);
    const int loose = joined ^ 1;
    partners_[end] = joined;
    partners_[joined] = end;
    return (span(loose, first_end_) <= gain && close(count + 1, loose)) ||
           (count + 1 < reach_.cuts && extend(count + 1, loose, gain));
}

bool LinKernighan::close(int count, int end) {
    partners_[end] = first_end_;
    partners_[first_end_] = end;
    work_ += count;
    if (!k_opt::trace(*solution_, std::span(cuts_).first(count), partners_,
                      workspace_.instance().open_node() == depot, move_) ||
        !move_.admitted(*solution_, evaluator_)) {
        return false;
    }
    // Turning a visit round costs next to nothing, and would end most chains between clusters.
    if (std::abs(evaluator_.cost(move_.change())) * length_per_cost_ < long_arc_ / 32) {
        return false;
    }
    for (const Cut& cut : std::span(cuts_).first(count)) {
        work_ += (*solution_)[cut.slot].size() / 2;
    }
    cut_count_ = count;
    return move_.install(*solution_, evaluator_);
}

}  // namespace routing
