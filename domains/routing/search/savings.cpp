#include "routing/search/savings.hpp"

#include <algorithm>
#include <array>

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
    Chains(const Instance& instance, const TypeChoice& types)
        : instance_(instance),
          types_(types),
          reversible_(instance.problem().metric.symmetric() && !instance.timed() &&
                      std::ranges::all_of(instance.types(),
                                          [&](const VehicleType& type) {
                                              return type.start == type.end && !type.rules.open();
                                          })),
          hours_(instance.timed() ? types.size() : 0),
          side_sums_(instance.side_loads().any() ? types.size() : 0),
          links_(types.size()),
          ends_(types.size()) {
        for (int customer = 1; customer <= instance.customers(); ++customer) {
            ends_[customer] = {
                customer, customer, {0, instance.demand(customer), instance.service(customer)}};
            if (!hours_.empty()) {
                hours_[customer] = instance.schedule().segment(customer);
            }
            if (!side_sums_.empty() && types[customer] != nullptr) {
                instance.side_loads().add(side_sums_[customer], *types[customer], customer);
            }
        }
    }

    bool reversible() const { return reversible_; }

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
        const VehicleType& type = *types_[from];
        Usage usage = joined.inner;
        usage.length += instance_.distance(type.start, joined.first) +
                        instance_.distance(joined.last, type.end);
        if (type.violation(usage) > 0) {
            return;
        }
        SideLoads::Sums sums;
        if (!side_sums_.empty()) {
            std::ranges::transform(side_sums_[from].loads, side_sums_[to].loads, sums.loads.begin(),
                                   std::plus());
        }
        if (instance_.side_loads().violation(sums, type) == 0 &&
            (hours_.empty() || join_hours(type, front, back))) {
            ++joins_;
            links_[from] = {to, links_[from][0]};
            links_[to] = {from, links_[to][0]};
            ends_[joined.first] = ends_[joined.last] = joined;
            if (!side_sums_.empty()) {
                side_sums_[joined.first] = side_sums_[joined.last] = sums;
            }
        }
    }

    // The ends of the chains that have room for the lightest chain.
    std::vector<int> open_ends() const {
        std::vector<int> ends;
        Load lightest = unlimited_load;
        for (int customer = 1; customer <= instance_.customers(); ++customer) {
            if (links_[customer][1] == depot && types_[customer] != nullptr) {
                ends.push_back(customer);
                lightest = std::min(lightest, ends_[customer].inner.load);
            }
        }
        std::erase_if(ends, [&](int end) {
            return ends_[end].inner.load > types_[end]->capacity - lightest;
        });
        return ends;
    }

    Routes routes() const {
        Routes lists;
        for (int first = 1; first <= instance_.customers(); ++first) {
            if (links_[first][1] == depot && ends_[first].first == first &&
                types_[first] != nullptr) {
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
    bool join_hours(const VehicleType& type, const Chain& front, const Chain& back) {
        const double link = instance_.travel_time(front.last, back.first);
        const double out = instance_.travel_time(type.start, front.first);
        const double back_home = instance_.travel_time(back.last, type.end);
        const DurationSegment home = type.hours.segment();
        const DurationSegment joined = hours_[front.first].then(link, hours_[back.first]);
        const DurationSegment driven = home.then(out, joined);
        if (!hours_[front.first].can_precede(link, hours_[back.first]) ||
            !home.can_precede(out, joined) || !driven.can_precede(back_home, home) ||
            type.hours.overtime(type.hours.duration(driven.then(back_home, home))) > 0) {
            return false;
        }
        hours_[front.first] = joined;
        return true;
    }

    const Instance& instance_;
    const TypeChoice& types_;
    bool reversible_;
    int joins_ = 0;
    // On a timed instance. Valid at the first customer of each chain.
    std::vector<DurationSegment> hours_;
    std::vector<SideLoads::Sums> side_sums_;  // If there are any. Valid like `ends_`.
    std::vector<std::array<int, 2>> links_;
    std::vector<Chain> ends_;  // Valid at the two ends of each chain.
};

// Links that shorten the routes, with what they gain.
class Savings {
public:
    Savings(const Instance& instance, const TypeChoice& types, jm::Random& random,
            const jm::Host& host, bool reversible)
        : instance_(instance),
          types_(types),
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
        const VehicleType* type = types_[from];
        if (type == nullptr || type != types_[to]) {
            return;
        }
        const double link = instance_.distance(from, to);
        const double rate =
            type->distance_cost > 0 ? type->distance_cost : instance_.distance_cost();
        const double spared = instance_.distance(from, type->end) +
                              instance_.distance(type->start, to) + type->fixed_cost / rate;
        if (spared >= link) {
            // Waiting counts against a link, since it spends the vehicle's day.
            const double cost = instance_.windowed()
                                    ? instance_.schedule().remoteness(instance_.problem(), from, to)
                                    : link;
            list_.push_back({spared - shape_ * cost, from, to});
        }
    }

    const Instance& instance_;
    const TypeChoice& types_;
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

}  // namespace

Routes savings_routes(const Instance& instance, const TypeChoice& types, jm::Random& random,
                      const jm::Host& host) {
    Chains chains(instance, types);
    Savings savings(instance, types, random, host, chains.reversible());
    join_by_falling_gain(savings.between_near_customers(), chains, host);
    // Near customers lie in one cluster, but the nearest ends of other chains need not.
    for (int joins = -1;
         !host.expired() && std::exchange(joins, chains.joins()) < chains.joins();) {
        join_by_falling_gain(savings.among(chains.open_ends()), chains, host);
    }
    return chains.routes();
}

}  // namespace routing
