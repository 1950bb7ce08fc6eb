// The vehicle state of a rollout on routes, shared by the CPU and the GPU code.
#pragma once

#include <cstddef>

#ifdef __CUDACC__
#define CNH_ANYWHERE __host__ __device__
#else
#define CNH_ANYWHERE
#endif

namespace cnh {

// Enough for rounding in a sum of shares, and too little for the domain to call it an overload.
inline constexpr double load_tolerance = 1e-12;

struct Vehicle {
    double free_capacity = 1;  // As a share of the capacity.
    float driven = 0;          // On this route.
    float limit = 0;           // A lower bound on the longest route.

    CNH_ANYWHERE bool fits(double demand) const { return demand <= free_capacity + load_tolerance; }
    // How much this route may grow, with the return to the depot, before it raises that bound.
    CNH_ANYWHERE float slack() const { return limit - driven; }

    CNH_ANYWHERE void serve(double demand, float arc, float to_depot) {
        free_capacity -= demand;
        driven += arc;
        limit = driven + to_depot > limit ? driven + to_depot : limit;
    }
    CNH_ANYWHERE void reload() {
        free_capacity = 1;
        driven = 0;
    }
};

// The look-ahead features of a step to a candidate: whether the longest route would grow, and by
// how much; how near it would come to that; how full the vehicle would be; and its free capacity
// now.
inline constexpr std::size_t look_ahead_count = 5;
// Where the first, third and fourth feature are one half.
inline constexpr float slight_overrun = 0.02F;
inline constexpr float little_slack = 0.125F;
inline constexpr float little_capacity = 0.1F;

// `excess` is the distance to the candidate and on to the depot, less the slack.
CNH_ANYWHERE inline void look_ahead_features(float excess, float free_capacity, float demand,
                                             float* look_ahead) {
    const float over = excess > 0 ? excess : 0;
    const float spare = free_capacity > demand ? free_capacity - demand : 0;
    look_ahead[0] = over / (over + slight_overrun);
    look_ahead[1] = over;
    look_ahead[2] = 1 / (1 + (over - excess) / little_slack);
    look_ahead[3] = 1 / (1 + spare / little_capacity);
    look_ahead[4] = free_capacity;
}

}  // namespace cnh
