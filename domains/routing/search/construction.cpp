#include "routing/search/construction.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "routing/search/route_editor.hpp"
#include "routing/search/timed_route_editor.hpp"

namespace routing {
namespace {

struct Saving {
    double gain;
    int from;
    int to;

    auto operator<=>(const Saving&) const = default;
};

// Routes under construction. Links have no direction, so turning a chain round costs nothing.
class Chains {
public:
    explicit Chains(const Instance& instance)
        : instance_(instance), links_(instance.customers() + 1), ends_(links_.size()) {
        for (int customer = 1; customer <= instance.customers(); ++customer) {
            ends_[customer] = {
                customer, customer, {0, instance.demand(customer), instance.service(customer)}};
        }
        for (int node = 0; instance.windowed() && node <= instance.customers(); ++node) {
            hours_.push_back(instance.schedule().segment(node));
        }
    }

    bool reversible() const {
        return instance_.problem().metric.symmetric() && !instance_.problem().open &&
               hours_.empty();
    }

    int joins() const { return joins_; }

    // Lets `to` follow `from`, if they end different chains and the result keeps every limit.
    void join(int from, int to) {
        if (links_[from][1] != depot || links_[to][1] != depot) {
            return;
        }
        const Chain front = ends_[from];
        const Chain back = ends_[to];
        if (front.first == back.first ||
            (!reversible() && (front.last != from || back.first != to))) {
            return;
        }
        const Chain joined{
            front.first + front.last - from,
            back.first + back.last - to,
            {front.inner.length + instance_.distance(from, to) + back.inner.length,
             front.inner.load + back.inner.load, front.inner.service + back.inner.service}};
        Usage usage = joined.inner;
        usage.length +=
            instance_.distance(depot, joined.first) + instance_.distance(joined.last, depot);
        if (instance_.violation(usage) == 0 && (hours_.empty() || join_hours(front, back))) {
            ++joins_;
            links_[from] = {to, links_[from][0]};
            links_[to] = {from, links_[to][0]};
            ends_[joined.first] = ends_[joined.last] = joined;
        }
    }

    // The ends of the chains that have room for the lightest chain.
    std::vector<int> open_ends() const {
        std::vector<int> ends;
        Load lightest = instance_.problem().capacity;
        for (int customer = 1; customer <= instance_.customers(); ++customer) {
            if (links_[customer][1] == depot) {
                ends.push_back(customer);
                lightest = std::min(lightest, ends_[customer].inner.load);
            }
        }
        std::erase_if(ends, [&](int end) {
            return ends_[end].inner.load > instance_.problem().capacity - lightest;
        });
        return ends;
    }

    Routes routes() const {
        Routes lists;
        for (int first = 1; first <= instance_.customers(); ++first) {
            if (links_[first][1] == depot && ends_[first].first == first) {
                std::vector<int>& route = lists.emplace_back();
                for (int previous = depot, customer = first; customer != depot;) {
                    route.push_back(customer);
                    const int next = links_[customer][0] + links_[customer][1] - previous;
                    previous = std::exchange(customer, next);
                }
            }
        }
        return lists;
    }

private:
    struct Chain {
        int first;
        int last;
        Usage inner;  // Without the arcs to and from the depot.
    };

    // Changes nothing unless the joined route is on time.
    bool join_hours(const Chain& front, const Chain& back) {
        const double link = instance_.distance(front.last, back.first);
        const double out = instance_.distance(depot, front.first);
        const double back_home = instance_.distance(back.last, depot);
        const DurationSegment& home = hours_[depot];
        const DurationSegment joined = hours_[front.first].then(link, hours_[back.first]);
        const DurationSegment driven = home.then(out, joined);
        if (!hours_[front.first].can_precede(link, hours_[back.first]) ||
            !home.can_precede(out, joined) || !driven.can_precede(back_home, home) ||
            instance_.schedule().overtime(driven.then(back_home, home)) > 0) {
            return false;
        }
        hours_[front.first] = joined;
        return true;
    }

    const Instance& instance_;
    int joins_ = 0;
    // With time windows. Valid at the first customer of each chain.
    std::vector<DurationSegment> hours_;
    std::vector<std::array<int, 2>> links_;
    std::vector<Chain> ends_;  // Valid at the two ends of each chain.
};

// Links that shorten the routes, with what they gain.
class Savings {
public:
    Savings(const Instance& instance, jm::Random& random, const jm::Host& host, bool reversible)
        : instance_(instance),
          host_(host),
          reversible_(reversible),
          shape_(random.uniform(1, 1.4)) {}

    std::span<Saving> between_near_customers() {
        list_.clear();
        for (int from = 1; from <= instance_.customers() && !host_.expired(); ++from) {
            if (instance_.windowed()) {
                for (const int to : instance_.schedule().successors(from)) {
                    add(from, to);
                }
                continue;
            }
            const auto near = instance_.neighbours(from);
            for (const auto& [to, distance] : near.first(std::min(partners, near.size()))) {
                if (!reversible_ || from < to) {
                    add(from, to);
                }
            }
        }
        return list_;
    }

    // Between each of these customers and the nearest others among them.
    std::span<Saving> among(const std::vector<int>& customers) {
        list_.clear();
        const geometry::Neighbours near(instance_.problem().metric.renumbered(customers),
                                        partners / 2);
        for (int from = 0; from < std::ssize(customers); ++from) {
            for (const int to : near.of(from)) {
                add(customers[from], customers[to]);
                if (!reversible_) {
                    add(customers[to], customers[from]);
                }
            }
        }
        return list_;
    }

private:
    static constexpr std::size_t partners = 32;

    void add(int from, int to) {
        const double link = instance_.distance(from, to);
        const double spared = instance_.distance(from, depot) + instance_.distance(depot, to) +
                              instance_.problem().vehicle_cost;
        if (spared >= link) {
            // Waiting counts against a link, since it spends the vehicle's day.
            const double cost =
                instance_.windowed() ? instance_.schedule().remoteness(from, link, to) : link;
            list_.push_back({spared - shape_ * cost, from, to});
        }
    }

    const Instance& instance_;
    const jm::Host& host_;
    bool reversible_;
    double shape_;  // Above 1, it favours short links over links far from the depot (Yellow 1970).
    std::vector<Saving> list_;
};

// Sorts as little as it can before each join, so that a deadline is never far away.
void join_by_falling_gain(std::span<Saving> savings, Chains& chains, const jm::Host& host) {
    constexpr std::size_t sorted_at_once = 20'000;
    if (host.expired()) {
        return;
    }
    if (savings.size() > sorted_at_once) {
        const std::size_t half = savings.size() / 2;
        std::nth_element(savings.begin(), savings.begin() + half, savings.end(), std::greater());
        join_by_falling_gain(savings.first(half), chains, host);
        join_by_falling_gain(savings.subspan(half), chains, host);
        return;
    }
    std::sort(savings.begin(), savings.end(), std::greater());
    for (const Saving& saving : savings) {
        chains.join(saving.from, saving.to);
    }
}

void keep_fullest(const Instance& instance, Routes& routes, std::size_t count) {
    std::vector<std::tuple<Load, std::size_t, std::size_t>> ranked;
    for (std::size_t slot = 0; slot < routes.size(); ++slot) {
        Load load = 0;
        for (const int customer : routes[slot]) {
            load += instance.demand(customer);
        }
        ranked.emplace_back(load, routes[slot].size(), slot);
    }
    std::sort(ranked.begin(), ranked.end(), std::greater());
    for (const auto& [load, size, slot] : std::span(ranked).subspan(count)) {
        routes[slot].clear();
    }
}

}  // namespace

Routes savings_routes(const Instance& instance, jm::Random& random, const jm::Host& host) {
    Chains chains(instance);
    Savings savings(instance, random, host, chains.reversible());
    join_by_falling_gain(savings.between_near_customers(), chains, host);
    // Near customers lie in one cluster, but the nearest ends of other chains need not.
    for (int joins = -1;
         !host.expired() && std::exchange(joins, chains.joins()) < chains.joins();) {
        join_by_falling_gain(savings.among(chains.open_ends()), chains, host);
    }
    return chains.routes();
}

void construct_by_savings(Workspace& workspace, Solution& solution) {
    complete(workspace, solution,
             savings_routes(workspace.instance(), workspace.random(), workspace.host()));
}

void complete(Workspace& workspace, Solution& solution, Routes routes) {
    const Instance& instance = workspace.instance();
    const auto fleet = static_cast<std::size_t>(instance.problem().max_vehicles);
    if (routes.size() > fleet) {
        keep_fullest(instance, routes, fleet);
    }
    workspace.set(solution, routes);

    const Index& index = workspace.index(solution);
    std::vector<int> missing;
    for (int customer = 1; customer <= instance.customers(); ++customer) {
        if (index[customer].slot == nowhere) {
            missing.push_back(customer);
        }
    }
    std::ranges::stable_sort(missing, std::greater(),
                             [&](int customer) { return instance.demand(customer); });
    const auto insert_by = [&](auto editor) {
        editor.open(solution, CostEvaluator::unconditional(instance));
        for (const int customer : missing) {
            editor.insert_anywhere(customer);
        }
        editor.commit(solution);
    };
    if (instance.windowed()) {
        insert_by(TimedRouteEditor(workspace));
    } else {
        insert_by(RouteEditor(workspace));
    }
}

}  // namespace routing
