#include "routing/files/timed_generator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "routing/files/generator.hpp"
#include "routing/problem.hpp"

namespace routing {
namespace {

using geometry::Point;

enum Family { scattered, clustered, mixed };

double apart(const Point& a, const Point& b) {
    return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

class TimedGenerator {
public:
    TimedGenerator(std::uint64_t customers, std::uint64_t seed, const jm::Settings& settings)
        : random_(seed),
          family_(choose(settings, "family", 3)),
          long_day_(choose(settings, "horizon", 2) == 1),
          wide_(choose(settings, "windows", 2) == 1),
          density_(draw_density(settings)),
          service_(family_ == clustered ? 90 : 10),
          capacity_(!long_day_             ? 200
                    : family_ == clustered ? 700
                                           : 1000) {
        constexpr std::array usual{Layout::uniform, Layout::clustered, Layout::mixed};
        place(customers,
              settings.has("layout") ? settings.choice<Layout>("layout") : usual.at(family_));
        aims_.resize(points_.size());
        if (family_ == clustered) {
            plant_routes();
        }
    }

    std::string write(std::uint64_t seed) {
        std::string text = fmt::format(
            "{}{}-{}-n{}-s{}\n\nVEHICLE\nNUMBER     CAPACITY\n{:6} {:12}\n\nCUSTOMER\n"
            "CUST NO.  XCOORD.  YCOORD.  DEMAND  READY TIME  DUE DATE  SERVICE TIME\n\n",
            std::array{"R", "C", "RC"}.at(family_), long_day_ ? 2 : 1, wide_ ? "wide" : "tight",
            points_.size() - 1, seed, points_.size() - 1, capacity_);
        for (int node = 0; node < std::ssize(points_); ++node) {
            const Window window = node == depot ? Window{0, horizon_} : draw_window(node);
            text += fmt::format("{:8} {:8} {:8} {:7} {:11} {:9} {:13}\n", node, points_[node].x,
                                points_[node].y, demands_[node], window.ready, window.due,
                                node == depot ? 0 : service_);
        }
        return text;
    }

private:
    // It is drawn in any case, so that naming one choice leaves the rest as they were.
    int choose(const jm::Settings& settings, std::string_view key, int choices) {
        const int drawn = random_.below(choices);
        return settings.has(key) ? static_cast<int>(settings.integer(key)) : drawn;
    }
    double draw_density(const jm::Settings& settings) {
        const double drawn = random_.chance(0.5) ? 1 : random_.between(1, 3) / 4.0;
        return settings.has("density") ? settings.real("density") : drawn;
    }

    void place(std::uint64_t customers, Layout layout) {
        points_ = draw_points(customers, layout, DepotPlace::centre, random_);
        // About 70 for a hundred customers and 500 for a thousand, as in the published sets.
        const auto count = static_cast<double>(customers);
        const double side =
            std::clamp(20 + count / 2, 70.0, 500.0) * std::sqrt(std::max(count / 1000, 1.0));
        for (Point& point : points_) {
            point = {std::round(point.x * side), std::round(point.y * side)};
            demands_.push_back(demands_.empty() ? 0 : random_.between(1, 36));
        }
        horizon_ = std::round(family_ == clustered ? 2 * side + service_ * (long_day_ ? 35 : 12)
                                                   : side * (long_day_ ? 14 : 3.4));
    }

    // Sweeps round the depot, and aims each customer at the time when its route would reach it.
    void plant_routes() {
        const Point& home = points_[depot];
        std::vector<int> order(points_.size() - 1);
        std::iota(order.begin(), order.end(), 1);
        std::ranges::stable_sort(order, {}, [&](int node) {
            return std::atan2(points_[node].y - home.y, points_[node].x - home.x);
        });
        int load = 0;
        int last = depot;
        double time = 0;
        // The nearest of the next few, so that routes keep to a cluster.
        for (auto next = order.begin(); next != order.end(); ++next) {
            const auto arc_to = [&](int node) { return apart(points_[last], points_[node]); };
            const auto few = std::min<std::ptrdiff_t>(order.end() - next, 20);
            std::iter_swap(next, std::ranges::min_element(next, next + few, {}, arc_to));
            if (load + demands_[*next] > capacity_ ||
                time + arc_to(*next) + service_ + apart(points_[*next], home) > horizon_) {
                load = 0;
                last = depot;
                time = 0;
            }
            aims_[*next] = time + arc_to(*next);
            time = aims_[*next] + service_;
            load += demands_[*next];
            last = *next;
        }
    }

    Window draw_window(int customer) {
        const double first = std::ceil(apart(points_[depot], points_[customer]));
        const double last = horizon_ - first - service_;
        if (!random_.chance(density_)) {
            return {0, last};
        }
        const double middle = family_ == clustered ? std::clamp(aims_[customer], first, last)
                                                   : random_.uniform(first, last);
        const double half = horizon_ * (wide_ ? 0.12 : 0.02) * random_.uniform(0.5, 1.5);
        return {std::max(std::floor(middle - half), 0.0), std::min(std::ceil(middle + half), last)};
    }

    jm::Random random_;
    int family_;
    bool long_day_;
    bool wide_;
    double density_;
    int service_;
    int capacity_;
    double horizon_ = 0;
    std::vector<Point> points_;
    std::vector<int> demands_;
    std::vector<double> aims_;
};

}  // namespace

jm::Parameters timed_generator_parameters() {
    namespace parameter = jm::parameter;
    return {
        parameter::choice("family", "", "R|C|RC",
                          "Customers at random, in clusters with long service, or both. By default "
                          "the seed decides."),
        layouts::layout_parameter(""),
        parameter::choice("horizon", "", "short|long",
                          "A short day and small vehicles, or a long one and large ones. By "
                          "default the seed decides."),
        parameter::choice("windows", "", "tight|wide",
                          "About 4% or 24% of the day. By default the seed decides."),
        parameter::real("density", "", 0, 1,
                        "The share of customers that have a window. By default the seed decides.")};
}

std::string generate_timed(std::uint64_t customers, std::uint64_t seed,
                           const jm::Settings& settings) {
    return TimedGenerator(customers, seed, settings).write(seed);
}

}  // namespace routing
