#pragma once

#include <array>
#include <vector>

#include "routing/search/vehicle_type.hpp"

namespace routing {

// The loads beyond the first, and the customers that a vehicle may not serve.
class SideLoads {
public:
    // Of one route.
    struct Sums {
        std::array<Load, max_loads - 1> loads{};
        int barred = 0;
    };

    SideLoads() = default;
    SideLoads(const Problem& problem, const std::vector<VehicleType>& types);

    bool any() const { return count_ > 0 || bars_; }

    // A sign of -1 takes the customer off.
    void add(Sums& sums, const VehicleType& type, int customer, int sign = 1) const {
        for (int load = 0; load < count_; ++load) {
            sums.loads[load] += sign * demands_[customer * count_ + load];
        }
        sums.barred += type.rules.may_serve(customer) ? 0 : sign;
    }
    double violation(const Sums& sums, const VehicleType& type) const {
        return violation(sums, type, depot, 0);
    }
    double violation_with(const Sums& sums, const VehicleType& type, int customer) const {
        return violation(sums, type, customer, type.rules.may_serve(customer) ? 0 : 1);
    }

private:
    // A barred customer has few other routes to go to, so it is as hard to repair as many.
    static constexpr double barred_severity = 10;

    double violation(const Sums& sums, const VehicleType& type, int node, int barred) const {
        double beyond = 0;
        for (int load = 0; load < count_; ++load) {
            const Load over =
                sums.loads[load] + demands_[node * count_ + load] - type.rules.capacities[load + 1];
            beyond += static_cast<double>(std::max<Load>(over, 0)) * weights_[load];
        }
        return convex(beyond) + barred_severity * (sums.barred + barred);
    }

    int count_ = 0;
    bool bars_ = false;
    std::vector<Load> demands_;  // By node, then by load.
    std::vector<double> weights_;
};

// What turns an amount of one load into a number of customers.
double weight_of_load(const Problem& problem, int load);

}  // namespace routing
