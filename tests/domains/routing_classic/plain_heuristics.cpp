#include "plain_heuristics.hpp"

#include <cmath>
#include <numeric>

#include "routing/search/solution.hpp"

namespace routing {
namespace {

int count(const auto& items) { return static_cast<int>(items.size()); }

int stop_at(const std::vector<int>& stops, int position) {
    return position >= 0 && position < count(stops) ? stops[position] : depot;
}

bool serves(const Routes& routes, int customer) {
    return std::ranges::any_of(
        routes, [&](const auto& stops) { return std::ranges::count(stops, customer) > 0; });
}

void delete_empty(Routes& routes) { std::erase(routes, std::vector<int>{}); }

}  // namespace

Routes PlainHeuristics::apply(int heuristic, double intensity, double depth, const Routes& source,
                              const Routes& mate) {
    routes_ = source;
    if (heuristic <= 1) {
        swap_blocks(heuristic + 1, intensity);
    } else if (heuristic == 2) {
        ruin_by_location(intensity);
    } else if (heuristic == 3) {
        ruin_by_time(intensity);
    } else if (heuristic == 4 || heuristic == 7) {
        shift(heuristic == 4 ? depth : intensity, heuristic == 4);
    } else if (heuristic == 5) {
        combine_at_random(source, mate);
    } else if (heuristic == 6) {
        combine_longest(source, mate);
    } else {
        for (int trials = draw_trials(depth); trials > 0; --trials) {
            heuristic == 8 ? exchange_tails() : geni();
        }
    }
    delete_empty(routes_);
    const bool violates = total(instance_, routes_).violation > total(instance_, source).violation;
    return violates ? source : routes_;
}

double PlainHeuristics::cost(const Routes& routes) const {
    const Totals totals = total(instance_, routes);
    return totals.cost + totals.violation * instance_.prohibitive_penalty();
}

bool PlainHeuristics::feasible(const Stops& stops) const {
    if (!instance_.windowed()) {
        return total(instance_, {stops}).violation == 0;
    }
    Usage usage;
    double time = window(depot).ready;
    double latest_departure = unlimited;
    for (int at = 0; at <= count(stops); ++at) {
        const int previous = stop_at(stops, at - 1);
        const int node = stop_at(stops, at);
        const double arc = instance_.distance(previous, node);
        time = std::max(time + instance_.service(previous) + arc, window(node).ready);
        if (time > window(node).due) {
            return false;
        }
        latest_departure =
            std::min(latest_departure, window(node).due - (usage.length + usage.service + arc));
        usage = {usage.length + arc, usage.load + instance_.demand(node),
                 usage.service + instance_.service(node)};
    }
    return instance_.first_type().violation(usage) == 0 &&
           time - latest_departure <= instance_.problem().fleet[0].max_duration;
}

Window PlainHeuristics::window(int node) const {
    return instance_.windowed() ? instance_.problem().windows[node] : Window{0, 0};
}

double PlainHeuristics::arcs(const Stops& stops, int position) const {
    return instance_.distance(stop_at(stops, position - 1), stops[position]) +
           instance_.distance(stops[position], stop_at(stops, position + 1));
}

double PlainHeuristics::start(const Stops& stops, int position) const {
    const bool only_length = instance_.problem().fleet[0].max_length < unlimited;
    double time = window(depot).ready;
    for (int at = 0; at <= position; ++at) {
        const int previous = stop_at(stops, at - 1);
        time += (only_length ? 0 : instance_.service(previous)) +
                instance_.distance(previous, stops[at]);
        time = std::max(time, window(stops[at]).ready);
    }
    return time;
}

PlainHeuristics::Stops PlainHeuristics::draw_distinct(int wanted, int range) {
    Stops numbers(range);
    std::iota(numbers.begin(), numbers.end(), 0);
    for (int at = 0; at < wanted; ++at) {
        std::swap(numbers[at], numbers[at + random_.below(range - at)]);
    }
    numbers.resize(wanted);
    return numbers;
}

std::pair<int, int> PlainHeuristics::draw_pair(int range) {
    const int first = random_.below(range);
    const int rank_among_others = random_.below(range - 1);
    return {first, rank_among_others + (rank_among_others >= first ? 1 : 0)};
}

int PlainHeuristics::draw_trials(double depth) {
    const int bound = static_cast<int>(depth * count(routes_));
    return std::max(1, bound <= 2 ? 1 : random_.between(0, bound - 1));
}

void PlainHeuristics::insert(int customer) {
    double least = unlimited;
    Stops* chosen = nullptr;
    Stops result{customer};
    for (Stops& stops : routes_) {
        const int gaps = count(stops) + (insert_last_ && !stops.empty() ? 1 : 0);
        for (int gap = 0; gap < gaps; ++gap) {
            const int previous = stop_at(stops, gap - 1);
            double distance = instance_.distance(previous, customer);
            if (instance_.windowed()) {
                const double arrival =
                    start(stops, gap - 1) + instance_.service(previous) + distance;
                distance += std::max(window(customer).ready - arrival, 0.0);
            }
            if (distance < least) {
                Stops tried = stops;
                tried.insert(tried.begin() + gap, customer);
                if (feasible(tried)) {
                    least = distance;
                    chosen = &stops;
                    result = tried;
                }
            }
        }
    }
    (chosen != nullptr ? *chosen : routes_.emplace_back()) = result;
}

template <class Test>
void PlainHeuristics::rebuild(const Test& doomed) {
    Stops removed;
    for (Stops& stops : routes_) {
        Stops kept;
        for (int position = 0; position < count(stops); ++position) {
            (doomed(stops, position) ? removed : kept).push_back(stops[position]);
        }
        stops = kept;
    }
    delete_empty(routes_);
    for (const int customer : removed) {
        insert(customer);
    }
}

void PlainHeuristics::inherit(const Stops& stops) {
    if (std::ranges::none_of(stops, [&](int customer) { return serves(routes_, customer); })) {
        routes_.push_back(stops);
    }
}

void PlainHeuristics::insert_missing(const Routes& order) {
    for (const Stops& stops : order) {
        for (const int customer : stops) {
            if (!serves(routes_, customer)) {
                insert(customer);
            }
        }
    }
}

void PlainHeuristics::swap_blocks(int width, double intensity) {
    const int routes = count(routes_);
    for (const int slot : draw_distinct(static_cast<int>(intensity * routes), routes)) {
        Stops stops = routes_[slot];
        if (count(stops) >= 2 * width) {
            const int from_one = random_.between(1, std::max(1, count(stops) - 2 * width));
            const auto first = stops.begin() + from_one - 1;
            std::rotate(first, first + width, first + 2 * width);
            routes_[slot] = feasible(stops) ? stops : routes_[slot];
        }
    }
}

void PlainHeuristics::ruin_by_location(double intensity) {
    const geometry::Metric& metric = instance_.problem().metric;
    const Stops& route = routes_[random_.below(count(routes_))];
    const int centre = stop_at(route, random_.below(count(route) + 1) - 1);
    double farthest = 0;
    for (int node = 0; node <= instance_.customers(); ++node) {
        farthest = std::max(farthest, metric(centre, node));
    }
    rebuild([&](const Stops& stops, int position) {
        return metric(centre, stops[position]) < 0.75 * intensity * farthest;
    });
}

void PlainHeuristics::ruin_by_time(double intensity) {
    double latest = 0;
    for (const Stops& stops : routes_) {
        latest = std::max(latest, start(stops, count(stops) - 1));
    }
    const double limit = std::min(instance_.problem().fleet[0].max_length,
                                  instance_.problem().fleet[0].max_duration);
    double horizon = limit < unlimited ? limit : latest;
    const double drawn = random_.uniform();
    double moment = drawn * horizon;
    if (instance_.windowed()) {
        const int day = static_cast<int>(window(depot).due - window(depot).ready);
        moment = window(depot).ready + std::floor(drawn * day);
        horizon = day - day % 2;
    }
    rebuild([&](const Stops& stops, int position) {
        return std::abs(start(stops, position) - moment) < intensity * horizon / 2;
    });
}

void PlainHeuristics::shift(double share, bool only_gains) {
    const int steps = std::max(1, static_cast<int>(share * count(routes_)));
    for (const int slot : draw_distinct(steps, steps)) {
        const Routes before = routes_;
        Stops& stops = routes_[slot];
        std::vector<double> scores(stops.size());
        for (int position = 0; position < count(stops); ++position) {
            scores[position] = arcs(stops, position) * random_.uniform();
        }
        const int customer = stops[std::ranges::max_element(scores) - scores.begin()];
        std::erase(stops, customer);
        insert(customer);
        if (only_gains && cost(routes_) >= cost(before)) {
            routes_ = before;
        }
    }
}

void PlainHeuristics::combine_at_random(Routes first, Routes second) {
    if (!random_.chance(0.5)) {
        first.swap(second);
    }
    const double share = (26 + random_.below(50)) / 100.0;
    routes_.clear();
    std::ranges::copy_if(first, std::back_inserter(routes_),
                         [&](const Stops&) { return random_.chance(share); });
    for (const Stops& stops : second) {
        inherit(stops);
    }
    insert_missing(second);
}

void PlainHeuristics::combine_longest(const Routes& first, const Routes& second) {
    Routes pool = first;
    pool.insert(pool.end(), second.begin(), second.end());
    std::ranges::stable_sort(pool, std::greater(), &Stops::size);
    routes_.clear();
    for (const Stops& stops : pool) {
        inherit(stops);
    }
    insert_missing(random_.chance(0.5) ? first : second);
}

void PlainHeuristics::exchange_tails() {
    if (count(routes_) < 2) {
        return;
    }
    const auto [one, other] = draw_pair(count(routes_));
    const Stops a = routes_[one];
    const Stops b = routes_[other];
    Routes tried = routes_;
    for (int i = 0; i <= count(a); ++i) {
        for (int j = 0; j <= count(b); ++j) {
            tried[one].assign(a.begin(), a.begin() + i);
            tried[one].insert(tried[one].end(), b.begin() + j, b.end());
            tried[other].assign(b.begin(), b.begin() + j);
            tried[other].insert(tried[other].end(), a.begin() + i, a.end());
            if (feasible(tried[one]) && feasible(tried[other]) && cost(tried) <= cost(routes_)) {
                routes_ = tried;
            }
        }
    }
    delete_empty(routes_);
}

void PlainHeuristics::geni() {
    Routes tried = routes_;
    std::vector<Stops*> eligible;
    for (Stops& stops : tried) {
        if (count(stops) >= 2) {
            eligible.push_back(&stops);
        }
    }
    if (count(eligible) < 2) {
        return;
    }
    const auto [giver, taker] = draw_pair(count(eligible));
    Stops& a = *eligible[giver];
    Stops& b = *eligible[taker];
    const auto misfit = [&](int position) {
        const Window own = window(a[position]);
        return arcs(a, position) + own.ready - window(stop_at(a, position - 1)).ready +
               window(stop_at(a, position + 1)).due - own.due;
    };
    int remotest = 0;
    for (int position = 1; position < count(a); ++position) {
        remotest = misfit(position) > misfit(remotest) ? position : remotest;
    }
    const int customer = a[remotest];
    std::erase(a, customer);
    Stops near = b;
    std::ranges::stable_sort(near, {}, [&](int stop) {
        return instance_.distance(customer, stop) +
               std::abs(window(customer).due - window(stop).due);
    });
    if (window(near[1]).due < window(near[0]).due) {
        std::swap(near[0], near[1]);
    }
    std::erase(b, near[1]);
    b.insert(std::ranges::find(b, near[0]) + 1, {customer, near[1]});
    if (feasible(b) && cost(tried) <= cost(routes_)) {
        routes_ = tried;
    }
}

}  // namespace routing
