#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "routing/search/instance.hpp"
#include "routing/search/visit.hpp"

namespace routing {

// An arc of a route, as a position to insert a customer.
struct InsertionPosition {
    int slot = nowhere;
    int previous = depot;  // A customer, or the route's start.
};

// Finds the cheapest position for a customer with vector instructions, in single precision and
// without branches. It looks on both sides of the customer's nearest neighbours, and at the arcs
// that it was told to watch. Every instruction set finds the same position. It knows nothing of
// side constraints.
class InsertionScan {
public:
    static constexpr int max_neighbours = 32;
    static constexpr int max_watched = 64;

    // A watched arc, laid out like the first half of a Visit.
    struct Arc {
        geometry::PlanePoint from_spot;
        geometry::PlanePoint to_spot;
        float length = 0;
        int from = depot;
        float onward = 0;
        int slot = nowhere;
    };
    // How far a route is beyond each limit. Negative values are room to spare.
    struct Margins {
        float load = 0;
        float length = 0;
        float duration = 0;
        float own_length = 0;
        float distance_cost = 1;
    };
    // What a position costs beside its detour. See CostEvaluator.
    struct PenaltyWeights {
        float violation = 0;
        float excess = 0;
        float ceiling = 0;
    };
    struct Query {
        int customer;
        int neighbours;       // A multiple of 8.
        std::uint32_t draws;  // Random bits, which break ties.
        bool blink;           // Overlooks half of the positions.
    };
    struct Found {
        InsertionPosition place;
        double cost = unlimited;
    };
    // What the vector code reads.
    struct State {
        const Instance& instance;
        bool limits_distance;
        bool prices_distance;                                    // At other than 1.
        std::vector<Margins> margins = std::vector<Margins>(1);  // Starts at `nowhere`.
        std::array<Arc, max_watched + 1> arcs{};
        std::array<int, max_watched + 1> arc_ends{};
        int watched = 0;
        PenaltyWeights weights{};
    };

    explicit InsertionScan(const Instance& instance);

    void resize(int routes) { state_.margins.resize(routes + 1); }
    void set_usage(int slot, const VehicleType& type, const Usage& usage) {
        state_.margins[slot + 1] = {
            static_cast<float>(usage.load - type.capacity),
            static_cast<float>(usage.length - type.max_length),
            static_cast<float>(usage.length + usage.service - type.max_duration),
            static_cast<float>(usage.length), static_cast<float>(type.distance_cost)};
    }
    const Margins& margins(int slot) const { return state_.margins[slot + 1]; }

    void set_weights(const PenaltyWeights& weights) { state_.weights = weights; }

    // Watches an arc under `number`, or under a new one if that is 0. Returns the number, which
    // stays 0 if too many are watched.
    std::uint16_t watch(int number, int slot, int from, int to, double length) {
        const Instance& instance = state_.instance;
        const int added = static_cast<int>(number == 0) & (state_.watched < max_watched ? 1 : 0);
        state_.watched += added;
        number += added * state_.watched;
        state_.arcs[number] = {instance.spot(from),        instance.spot(to),
                               static_cast<float>(length), from,
                               instance.onward(to),        slot};
        state_.arc_ends[number] = to;
        return static_cast<std::uint16_t>(number);
    }
    void ignore(int number) { state_.arcs[number].slot = nowhere; }
    void ignore_all() {
        while (state_.watched > 0) {
            ignore(state_.watched--);
        }
    }

    Found cheapest(const Visit* visits, const Query& query) const;

private:
    State state_;
};

}  // namespace routing
