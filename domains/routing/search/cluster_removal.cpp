#include "routing/search/cluster_removal.hpp"

#include <algorithm>
#include <cmath>

namespace routing {
namespace {

// The share of ruins where the seed's route passes from one cluster to another, and the factor on
// it where it does not.
constexpr double share_between_clusters = 0.4;
constexpr double share_in_one_cluster = 0.05;
// Both fall where fewer routes than this cross a gap, since string removal then gains more.
constexpr double usual_crossing_rate = 0.3;
constexpr double least_need = 0.1;
constexpr double smoothing = 0.005;

constexpr std::size_t most_routes = 8;
constexpr int most_strings = 4;
// Of strings that are only part of a visit, which makes room for another.
constexpr double part_share = 0.25;
// Of the others, those that go on through further visits, and may so be reversed together.
constexpr double several_share = 0.2;
constexpr int most_further_visits = 4;
constexpr double noise = 0.5;
// What each further piece of a string is expected to cost, in long arcs.
constexpr double split_cost = 0.1;

}  // namespace

bool ClusterRemoval::chosen_for(const Solution& solution, int seed) {
    jm::Random& random = workspace_.random();
    if (!instance_.in_cluster(seed) || !random.chance(share_between_clusters)) {
        return false;
    }
    const int slot = workspace_.index(solution)[seed].slot;
    if (slot == nowhere) {
        return false;
    }
    const Route& route = solution[slot];
    const bool crosses = instance_.leaves_cluster(seed, instance_.longest_arc(route.customers()));
    crossing_rate_ = std::lerp(crossing_rate_, crosses ? 1.0 : 0.0, smoothing);
    const double need = std::clamp(crossing_rate_ / usual_crossing_rate, least_need, 1.0);
    return random.chance(need * (crosses ? 1 : share_in_one_cluster));
}

bool ClusterRemoval::apply(Solution& solution, int seed, const CostEvaluator& evaluator) {
    jm::Random& random = workspace_.random();
    solution_ = &solution;
    index_ = &workspace_.index(solution);
    evaluator_ = evaluator;
    // Clusters lie within clusters, so each call draws what counts as long.
    const auto far = instance_.far_neighbours(seed);
    long_arc_ = random.uniform(0.1, 0.8) *
                instance_.problem().metric.shorter_way(seed, far[random.below(far.size())]);

    choose_strings(seed);
    choose_routes(seed);
    remove_strings();
    random.shuffle(strings_);
    for (const auto& [slot, begin, end] : strings_) {
        const auto string = solution[slot].customers().subspan(begin, end - begin);
        removed_.assign(string.begin(), string.end());
        if (!insert(removed_)) {
            return false;
        }
    }
    for (const auto& [slot, route] : candidates_) {
        if (slot < solution.size()
                ? !std::ranges::equal(route->customers(), solution[slot].customers())
                : route->size() > 0) {
            replacement_.set(slot, route);
        }
    }
    return replacement_.install(solution, evaluator, std::nullopt);
}

// One in the same cluster, in a cluster nearby, or on the same route.
int ClusterRemoval::related_customer(int customer) {
    jm::Random& random = workspace_.random();
    const auto far = instance_.far_neighbours(customer);
    const int kind = random.below(3);
    if (kind == 0 && (*index_)[customer].slot != nowhere) {
        const Route& route = (*solution_)[(*index_)[customer].slot];
        return route[random.below(route.size())];
    }
    const auto near =
        instance_.neighbours(kind == 1 && !far.empty() ? far[random.below(far.size())] : customer);
    return near[random.below(1 + random.below(near.size()))].customer;
}

void ClusterRemoval::choose_strings(int seed) {
    jm::Random& random = workspace_.random();
    const auto wanted = static_cast<std::size_t>(random.between(1, most_strings));
    strings_.clear();
    add_string(seed);
    for (int tries = 4 * most_strings; tries > 0 && strings_.size() < wanted; --tries) {
        const String& from = strings_[random.below(strings_.size())];
        add_string(
            related_customer((*solution_)[from.slot][random.between(from.begin, from.end - 1)]));
    }
}

// Adds the visit that the customer is part of, as far as no other string has it.
void ClusterRemoval::add_string(int customer) {
    const Visit& visit = (*index_)[customer];
    if (visit.slot == nowhere) {
        return;
    }
    const Route& route = (*solution_)[visit.slot];
    int lowest = 0;
    int highest = route.size();
    for (const auto& [slot, begin, end] : strings_) {
        if (slot == visit.slot) {
            if (begin <= visit.position && visit.position < end) {
                return;
            }
            lowest = end <= visit.position ? std::max(lowest, end) : lowest;
            highest = begin > visit.position ? std::min(highest, begin) : highest;
        }
    }
    String string{visit.slot, visit.position, visit.position + 1};
    jm::Random& random = workspace_.random();
    int further_visits = 0;
    if (random.chance(part_share)) {
        if (random.chance(0.5)) {
            lowest = string.begin;
        } else {
            highest = string.end;
        }
    } else if (random.chance(several_share)) {
        further_visits = random.between(1, most_further_visits);
    }
    while (string.begin > lowest && route.prefix(string.begin).arc < long_arc_) {
        --string.begin;
    }
    while (string.end < highest &&
           (route.prefix(string.end).arc < long_arc_ || further_visits-- > 0)) {
        ++string.end;
    }
    strings_.push_back(string);
}

// Those of the strings, some that pass nearby, a few at random, and a further vehicle.
void ClusterRemoval::choose_routes(int seed) {
    const Solution& solution = *solution_;
    const int fixed = solution.subproblem().fixed;
    candidates_.clear();
    const auto add = [&](int slot) {
        if (slot != nowhere && candidates_.size() < most_routes &&
            std::ranges::find(candidates_, slot, &Candidate::slot) == candidates_.end()) {
            candidates_.push_back({slot, solution.shared(slot)});
        }
    };
    for (const String& string : strings_) {
        add(string.slot);
    }
    for (std::size_t tries = 0; tries < most_routes; ++tries) {
        add((*index_)[related_customer(seed)].slot);
    }
    const int free = solution.size() - fixed;
    for (int tried = 0, at = workspace_.random().below(free);
         tried < free && candidates_.size() < most_routes; ++tried) {
        add(fixed + (at + tried) % free);
    }
    if (const VehicleType* type =
            evaluator_.new_routes ? workspace_.spare_type(solution) : nullptr) {
        candidates_.push_back({solution.size(), workspace_.make(*type, {})});
    }
}

void ClusterRemoval::remove_strings() {
    std::ranges::sort(strings_, std::greater(),
                      [](const String& string) { return std::pair(string.slot, string.begin); });
    cost_ = 0;
    for (Candidate& candidate : candidates_) {
        const Route& route = *candidate.route;
        bool cut = false;
        for (const auto& [slot, begin, end] : strings_) {
            if (slot == candidate.slot) {
                if (!std::exchange(cut, true)) {
                    customers_.assign(route.customers().begin(), route.customers().end());
                }
                customers_.erase(customers_.begin() + begin, customers_.begin() + end);
                cost_ += instance_.distance_cost() *
                         (route.prefix(end - 1).length - route.prefix(begin).length);
            }
        }
        if (cut) {
            rebuild(candidate);
        }
    }
}

// Gives the route the customers in `customers_`.
void ClusterRemoval::rebuild(Candidate& candidate) {
    const RouteValue before = candidate.route->value();
    candidate.route = workspace_.make(candidate.route->type(), customers_);
    cost_ += evaluator_.cost(before, candidate.route->value());
    work_ += 4 + customers_.size();
}

double ClusterRemoval::cost_of(std::span<const int> string) const {
    double length = 0;
    for (std::size_t at = 1; at < string.size(); ++at) {
        length += instance_.distance(string[at - 1], string[at]);
    }
    return instance_.distance_cost() * length;
}

// What a piece of a string costs for each of its customers.
double ClusterRemoval::score_of(double cost, std::ptrdiff_t count) const {
    return (std::max(cost, 0.0) + split_cost * long_arc_ * instance_.distance_cost()) /
           static_cast<double>(count);
}

// Returns false once the cost has passed the allowance.
bool ClusterRemoval::insert(std::span<int> string) {
    jm::Random& random = workspace_.random();
    while (!string.empty()) {
        Insertion best;
        for (int candidate = 0; candidate < std::ssize(candidates_); ++candidate) {
            Insertion insertion = cheapest_position(candidate, string);
            const double factor = random.uniform(1, 1 + noise);
            if (candidate > 0 &&
                factor * score_of(insertion.score, std::ssize(string)) >= best.score) {
                continue;  // Even all of the string would not repay the detour.
            }
            choose_count(insertion, string);
            insertion.score *= factor;
            best = candidate == 0 || insertion.score < best.score ? insertion : best;
        }
        cost_ -= cost_of(string);
        if (best.reversed) {
            std::ranges::reverse(string);
        }
        Candidate& candidate = candidates_[best.candidate];
        const auto kept = candidate.route->customers();
        customers_.assign(kept.begin(), kept.end());
        customers_.insert(customers_.begin() + best.position, string.begin(),
                          string.begin() + best.count);
        rebuild(candidate);
        string = string.subspan(best.count);
        cost_ += cost_of(string);
        if (cost_ > evaluator_.allowance) {
            return false;
        }
    }
    return true;
}

// For the whole string, judged by its ends.
ClusterRemoval::Insertion ClusterRemoval::cheapest_position(int candidate,
                                                            std::span<const int> string) {
    const Route& route = *candidates_[candidate].route;
    const int front = string.front();
    const int back = string.back();
    Insertion best{.candidate = candidate};
    // Positions this close to the last one tried would cost the same, unless time matters.
    const double resolution = instance_.windowed() ? 0 : long_arc_ / 32;
    double passed = 0;
    double away = 0;  // From the string's ends, at least.
    for (int position = 0; position <= route.size(); ++position) {
        const int from = route[position - 1];
        const int to = route[position];
        const double arc =
            position < route.size() ? route.prefix(position).arc : instance_.distance(from, to);
        // A string does not go between the customers of another cluster.
        away -= arc;
        passed += arc;
        if (arc < long_arc_ && position > 0 && position < route.size()) {
            if (passed < resolution) {
                continue;
            }
            if (away < long_arc_) {
                away = std::min(instance_.distance(front, to), instance_.distance(back, to));
            }
            if (away >= long_arc_) {
                continue;
            }
        }
        passed = 0;
        const auto consider = [&](int first, int last, bool reversed) {
            double score = route.type().distance_cost * (instance_.distance_to(first, from) +
                                                         instance_.distance(last, to) - arc);
            if (score < best.score && instance_.windowed()) {
                score += evaluator_.penalty_weight *
                         instance_.schedule().violation(spliced_warp(instance_, route, position,
                                                                     {&first, 1}, route, position));
            }
            if (score < best.score) {
                best = {score, candidate, position, 0, reversed};
            }
        };
        consider(front, back, false);
        consider(back, front, true);
    }
    work_ += 1 + route.size() / 2;
    return best;
}

// Takes the number of customers that costs least for each, apart from the arcs between them.
void ClusterRemoval::choose_count(Insertion& insertion, std::span<const int> string) {
    const Route& route = *candidates_[insertion.candidate].route;
    const int next = route[insertion.position];
    int last = route[insertion.position - 1];
    Usage usage = route.usage();
    usage.length -= instance_.distance(last, next);
    const VehicleType& type = route.type();
    SideLoads::Sums side_sums = route.side_sums();
    Progress progress = instance_.timed() ? route.progress(insertion.position - 1) : Progress{};
    const int size = static_cast<int>(string.size());
    double inner = 0;
    insertion.score = jm::infinity;
    insertion.count = size;
    for (int count = 1; count <= size; ++count) {
        const int customer = string[insertion.reversed ? size - count : count - 1];
        const double arc_in = instance_.distance(last, customer);
        const double arc_out = instance_.distance(customer, next);
        inner += count > 1 ? arc_in : 0;
        usage = {usage.length + arc_in, usage.load + instance_.demand(customer),
                 usage.service + instance_.service(customer)};
        RouteValue value =
            instance_.value(type, {usage.length + arc_out, usage.load, usage.service});
        if (instance_.timed()) {
            const Schedule& schedule = instance_.schedule();
            progress =
                schedule.after(progress, instance_.travel_time(last, customer, arc_in), customer);
            instance_.add_times(
                schedule.times(type.hours, progress, instance_.travel_time(customer, next, arc_out),
                               route.deadline(insertion.position)),
                value);
        }
        if (instance_.side_loads().any()) {
            instance_.side_loads().add(side_sums, type, customer);
            value.violation += instance_.side_loads().violation(side_sums, type);
        }
        last = customer;
        const double score = score_of(
            evaluator_.cost(route.value(), value) - instance_.distance_cost() * inner, count);
        if (score < insertion.score) {
            insertion.score = score;
            insertion.count = count;
        } else if (value.violation > route.violation() && count > 1) {
            break;
        }
        ++work_;
    }
}

}  // namespace routing
