// Turns the fronts of one problem into values that can be compared.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "comparison/preferences.hpp"
#include "comparison/steps.hpp"
#include "pareto/choice.hpp"
#include "pareto/hypervolume.hpp"
#include "pareto/indicators.hpp"
#include "store/comparison_queries.hpp"
#include "store/stored_numbers.hpp"

namespace journeyman {
namespace {

// The most points whose exact hypervolume is quick enough to take for every run.
std::size_t most_points(std::size_t objectives) {
    constexpr std::array<std::size_t, 5> from_four{5'000, 1'000, 300, 150, 80};
    return objectives < 4 ? SIZE_MAX : from_four[std::min(objectives - 4, from_four.size() - 1)];
}

class FrontMeasurer {
public:
    FrontMeasurer(Database& database, ComparedProblem& problem, const std::vector<double>& signs)
        : database_(database),
          problem_(problem),
          width_(signs.size()),
          minimised_{std::vector<double>(width_), signs} {}

    std::string measure(const FrontReference& front_reference) {
        problem_.measure = "hypervolume";
        problem_.maximised = true;
        problem_.known_front = points_in(front_reference.known_front, "known front");
        read_fronts(&Sample::runs);
        problem_.hypervolume =
            front_reference.reference.empty() ? derived_rule() : given_rule(front_reference);
        // A plan's best value means something only under the plan's reference.
        problem_.best_is_known = problem_.best_is_known && rule().given;
        if (!problem_.known_front.empty()) {
            problem_.best = rule()(problem_.known_front);
            problem_.best_is_known = true;
        }
        for (Sample& sample : problem_.samples) {
            std::ranges::for_each(sample.runs, [this](ComparedRun& run) { measure_run(run); });
            if (has_picks_) {
                average_picks(sample);
            }
        }
        // Runs at shorter budgets have no say in the scale or the caveat.
        std::string caveat = caveat_;
        read_fronts(&Sample::shorter_runs);
        for (Sample& sample : problem_.samples) {
            std::ranges::for_each(sample.shorter_runs, [this](auto& run) { measure_run(run); });
        }
        return caveat;
    }

private:
    const HypervolumeRule& rule() const { return *problem_.hypervolume; }

    // Of a JSON list of points, or of one point.
    void append_points(std::string_view text, std::string_view what, Points& points) {
        numbers_.clear();
        if (!read_stored_numbers(text, numbers_) || numbers_.size() % width_ != 0) {
            throw BadInput(fmt::format("{}: a {} of {} does not have {} numbers to a point",
                                       database_.path(), what, problem_.name, width_));
        }
        points.add(numbers_);
    }

    Points points_in(std::string_view text, std::string_view what) {
        Points points(width_);
        append_points(text, what, points);
        return points;
    }

    void read_fronts(std::vector<ComparedRun> Sample::* runs) {
        Statement row = prepare_front(database_);
        for (const Sample& sample : problem_.samples) {
            for (const ComparedRun& run : sample.*runs) {
                Points& front = fronts_.try_emplace(run.id, width_).first->second;
                if (run.status != ComparedRun::Status::failed) {
                    for (row.bind(run.id); row.next();) {
                        append_points(row.text(0), "stored front", front);
                    }
                }
            }
        }
    }

    // All points span the unit cube, and the reference lies a tenth beyond it.
    HypervolumeRule derived_rule() const {
        Extent extent(minimised_(problem_.known_front));
        for (const auto& [run, front] : fronts_) {
            if (!front.empty()) {
                const Extent own(front);
                extent.include(minimised_(own.low));
                extent.include(minimised_(own.high));
            }
        }
        Scaling scaling =
            std::isfinite(extent.low[0]) ? Scaling::to_unit(extent) : Scaling::none(width_);
        for (std::size_t k = 0; k < width_; ++k) {
            scaling.offset[k] *= minimised_.divisor[k];
            scaling.divisor[k] *= minimised_.divisor[k];
        }
        return {scaling, std::vector(width_, 1.1), std::pow(1.1, width_), false};
    }

    HypervolumeRule given_rule(const FrontReference& front_reference) {
        const Points reference = points_in(front_reference.reference, "reference point");
        const Points scale = points_in(front_reference.scale, "scale");
        if (reference.size() != 1 || scale.size() > 1 ||
            (!scale.empty() && std::ranges::min(scale[0]) <= 0)) {
            throw BadInput(fmt::format("{}: {} needs one reference point and a positive scale",
                                       database_.path(), problem_.name));
        }
        HypervolumeRule given{minimised_, minimised_(reference[0]), 1, true};
        // Only then does the origin stand for the ideal point.
        const bool from_origin =
            std::ranges::min(given.reference) > 0 && std::ranges::min(minimised_.divisor) > 0;
        for (std::size_t k = 0; k < width_; ++k) {
            given.scaling.divisor[k] *= scale.empty() ? 1 : scale[0][k];
            given.box *= from_origin ? given.reference[k] : 1;
        }
        has_picks_ = from_origin && width_ <= 3;
        return given;
    }

    void measure_run(ComparedRun& run) {
        const Points& front = fronts_.at(run.id);
        run.value = no_value;
        if (front.empty()) {
            run.status = std::max(run.status, ComparedRun::Status::infeasible);
            return;
        }
        run.status = ComparedRun::Status::solved;
        run.value = rule()(front);
        run.points = static_cast<double>(front.size());
        if (!std::isfinite(run.value)) {
            throw BadInput(fmt::format("{}: the hypervolume of run {} overflows; give {} a scale",
                                       database_.path(), run.id, problem_.name));
        }
        if (!problem_.known_front.empty()) {
            run.share_found = share_found(minimised_(front), minimised_(problem_.known_front));
        }
        if (run.value == 0) {
            caveat_ = fmt::format("On {}, the reference point excludes the whole front of run {}.",
                                  problem_.name, run.id);
        } else if (front.size() > most_points(width_)) {
            caveat_ = fmt::format("On {}, fronts are thinned to {} points for their hypervolume.",
                                  problem_.name, grouped(most_points(width_)));
        }
    }

    Points picks_of(const ComparedRun& run) {
        Points weights(width_);
        Points answers(width_);
        for (answers_.bind(run.id); answers_.next();) {
            append_points(answers_.text(0), "preference", weights);
            append_points(answers_.text(1), "stored answer", answers);
        }
        return paper_picks(rule().scaling(fronts_.at(run.id)), weights, rule().scaling(answers));
    }

    void average_picks(Sample& sample) {
        std::vector<Points> all;
        double volume = 0;
        for (const ComparedRun& run : sample.runs) {
            if (run.status == ComparedRun::Status::solved) {
                volume += hypervolume(all.emplace_back(picks_of(run)), rule().reference);
            }
        }
        if (!all.empty()) {
            sample.picks = mean_points(all);
            sample.picks_hypervolume = volume / rule().box / static_cast<double>(all.size());
        }
    }

    Database& database_;
    ComparedProblem& problem_;
    std::size_t width_;
    Scaling minimised_;
    Statement answers_ = prepare_answers(database_);
    std::map<std::int64_t, Points> fronts_;  // By run, in the natural sign.
    std::vector<double> numbers_;
    bool has_picks_ = false;
    std::string caveat_;
};

}  // namespace

double HypervolumeRule::operator()(const Points& natural) const {
    Points points = inside(scaling(natural), reference);
    if (const std::size_t most = most_points(reference.size()); points.size() > most) {
        points = points.subset(thin(points, most));
    }
    return hypervolume(points, reference) / box;
}

std::string measure_fronts(Database& database, ComparedProblem& problem,
                           const std::vector<double>& signs,
                           const FrontReference& front_reference) {
    return FrontMeasurer(database, problem, signs).measure(front_reference);
}

}  // namespace journeyman
