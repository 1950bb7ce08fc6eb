#include "fronts/assessment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "pareto/hypervolume.hpp"
#include "pareto/indicators.hpp"

namespace journeyman {
namespace {

// By the number of objectives: the most points whose exact hypervolume takes about a minute.
constexpr std::array<std::size_t, jm::max_objectives + 1> most_measured_points{
    0, 0, 100'000'000, 100'000'000, 50'000, 10'000, 3'000, 1'000, 300};

void check_count(std::string_view what, const std::vector<double>& numbers, const Front& front) {
    if (!numbers.empty() && numbers.size() != front.width()) {
        throw BadInput(fmt::format("{} has {}, but {} has {} objectives", what,
                                   counted(numbers.size(), "number"), front.name, front.width()));
    }
}

void check_alike(const Front& first, const Front& other) {
    if (other.width() != first.width()) {
        throw BadInput(fmt::format("{} has {} objectives, but {} has {}", other.name, other.width(),
                                   first.name, first.width()));
    }
    for (std::size_t k = 0; k < first.width(); ++k) {
        const auto namesake =
            std::ranges::find(other.objectives, first.objectives[k].name, &ObjectiveInfo::name);
        if (!first.objectives[k].name.starts_with("objective ") &&
            namesake != other.objectives.end() && other.objectives[k].name != namesake->name) {
            throw BadInput(fmt::format(
                "{} and {} have '{}' in different columns; name them in one order with --columns",
                first.name, other.name, namesake->name));
        }
        if (const std::string &unit = first.objectives[k].unit, &others = other.objectives[k].unit;
            !unit.empty() && !others.empty() && unit != others) {
            throw BadInput(fmt::format("{} has objective {} in {}, but {} has it in {}", other.name,
                                       k + 1, others, first.name, unit));
        }
        if (other.sign(k) != first.sign(k)) {
            throw BadInput(fmt::format(
                "only one of {} and {} says that objective {} is maximised; add --maximise {}",
                first.name, other.name, k + 1, k + 1));
        }
    }
}

class Assessor {
public:
    explicit Assessor(const AssessmentRequest& request)
        : request_(request), first_(request.fronts.front()), all_(first_.width()) {
        check_count("the reference point", request.reference, first_);
        check_count("the scale", request.divisors, first_);
        std::ranges::for_each(request.fronts, [this](const Front& front) { include(front); });
        if (request.against) {
            include(*request.against);
        }
        choose_scaling();
        choose_reference();
    }

    Assessment run() {
        std::optional<Points> ideal;
        double ideal_volume = 0;
        if (request_.against) {
            ideal = scaling_(request_.against->points);
            ideal_volume = measure(*request_.against, *ideal).hypervolume;
            if (ideal_volume == 0) {
                throw BadInput(explain_exclusion(*request_.against));
            }
        }
        for (const Front& front : request_.fronts) {
            const Points points = scaling_(front.points);
            Score& score = result_.scores.emplace_back(measure(front, points));
            if (ideal) {
                score.comparison = {1 - score.hypervolume / ideal_volume, igd(points, *ideal),
                                    igd_plus(points, *ideal), additive_epsilon(points, *ideal),
                                    share_found(front.points, request_.against->points)};
            }
        }
        // Beside better fronts, a hypervolume of zero is a fair verdict.
        if (excluded_ == request_.fronts.size()) {
            throw BadInput(explain_exclusion(first_));
        }
        return std::move(result_);
    }

private:
    void include(const Front& front) {
        check_alike(first_, front);
        const Extent own(front.points);
        all_.include(own.low);
        all_.include(own.high);
    }

    // The sign that turns a minimised, scaled value into the one that people see.
    double shown_sign(std::size_t k) const { return request_.scale_to_range ? 1 : first_.sign(k); }

    void choose_scaling() {
        scaling_ = Scaling::none(first_.width());
        if (request_.scale_to_range) {
            scaling_ = Scaling::to_unit(request_.against ? Extent(request_.against->points) : all_);
        } else if (!request_.divisors.empty()) {
            scaling_.divisor = request_.divisors;
        }
        result_.scaling = scaling_;
        for (std::size_t k = 0; k < first_.width(); ++k) {
            result_.scaling.offset[k] = scaling_.offset[k] * first_.sign(k) + 0.0;
            result_.scaling.divisor[k] *= first_.sign(k) * shown_sign(k);
        }
    }

    void choose_reference() {
        const std::vector<double> low = scaling_(all_.low);
        const std::vector<double> high = scaling_(all_.high);
        for (std::size_t k = 0; k < first_.width(); ++k) {
            const double range =
                high[k] > low[k] ? high[k] - low[k] : std::max(std::abs(high[k]), 1.0);
            reference_.push_back(
                request_.reference.empty()
                    ? std::max(high[k] + range / 10, std::nextafter(high[k], jm::infinity))
                    : request_.reference[k] * shown_sign(k));
            result_.reference.push_back(reference_[k] * shown_sign(k) + 0.0);
            if (request_.normalise) {
                if (reference_[k] <= 0) {
                    throw BadInput(fmt::format(
                        "--normalise takes the origin for the ideal point, but the reference point "
                        "is no worse than 0 in {}; add --scale range",
                        first_.heading(k)));
                }
                box_ *= reference_[k];
            }
        }
    }

    Score measure(const Front& front, const Points& points) {
        const Points best = points.subset(non_dominated(points));
        const Points counted = inside(best, reference_);
        if (counted.size() > most_measured_points[front.width()]) {
            throw BadInput(fmt::format(
                "{}: exact hypervolume in {} objectives is limited to {} points, and it has {}; "
                "'journeyman choose --thin' makes a smaller front",
                front.name, front.width(), grouped(most_measured_points[front.width()]),
                grouped(counted.size())));
        }
        const Score score{
            best.size(), best.size() - counted.size(), hypervolume(counted, reference_) / box_, {}};
        if (!std::isfinite(score.hypervolume)) {
            throw BadInput(front.name + ": the hypervolume overflows; add --scale range");
        }
        if (counted.empty()) {
            ++excluded_;
            result_.warnings.push_back(explain_exclusion(front));
        } else if (score.outside > 0) {
            result_.warnings.push_back(
                fmt::format("{}: the reference point excludes {} of the {} points", front.name,
                            grouped(score.outside), grouped(best.size())));
        }
        return score;
    }

    std::string explain_exclusion(const Front& front) const {
        const Extent own(scaling_(front.points));
        std::string cause = "each point is no better than it in some objective";
        for (std::size_t k = front.width(); k-- > 0;) {
            if (own.low[k] >= reference_[k]) {
                cause = fmt::format("its {} is {}, and the front's best is {}", front.heading(k),
                                    readable(result_.reference[k]),
                                    readable(own.low[k] * shown_sign(k)));
            }
        }
        const bool scaled = request_.scale_to_range || !request_.divisors.empty();
        return fmt::format(
            "{}: the reference point excludes the whole front: {}. It must be worse than the "
            "points, {}",
            front.name, cause,
            scaled ? "in scaled units" : "in their own units unless --scale is given");
    }

    const AssessmentRequest& request_;
    const Front& first_;
    Extent all_;
    Scaling scaling_;                // Of minimised objectives.
    std::vector<double> reference_;  // Minimised and scaled.
    double box_ = 1;
    std::size_t excluded_ = 0;
    Assessment result_;
};

}  // namespace

Assessment assess(const AssessmentRequest& request) { return Assessor(request).run(); }

}  // namespace journeyman
