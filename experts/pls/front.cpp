#include "front.hpp"

#include <algorithm>
#include <cmath>

namespace pls {

Front::Front(jm::Search& search, std::span<const Vector> directions)
    : archive_(search),
      objectives_(search.brief().objective_count()),
      member_(jm::Team(search).member()),
      members_(jm::Team(search).count()),
      directions_(directions),
      scales_(objectives_),
      weights_(objectives_ * directions.size()),
      costs_(directions.size()),
      best_costs_(directions.size(), jm::infinity),
      best_ids_(directions.size()),
      advanced_(directions.size()) {}

void Front::refresh() {
    list(0);
    std::size_t kept = 0;
    for (std::size_t entry = 0; entry < size() && kept < listed_ids_.size(); ++entry) {
        if (entries_[entry].id == listed_ids_[kept]) {
            entries_[kept++] = entries_[entry];
        }
    }
    entries_.resize(kept);
    points_.assign(listed_points_.begin(), listed_points_.begin() + kept * objectives_);
    append(kept);
    for (std::size_t entry = rescale() ? 0 : kept; entry < size(); ++entry) {
        locate(entry);
    }
}

void Front::append_new_entries() {
    const std::size_t known = size();
    list(next_id_);
    append(0);
    for (std::size_t entry = known; entry < size(); ++entry) {
        locate(entry);
    }
}

void Front::work_alone() {
    member_ = 0;
    members_ = 1;
    for (Entry& entry : entries_) {
        entry.own = true;
    }
}

void Front::list(std::uint64_t from) {
    constexpr std::size_t batch = 128;
    std::size_t count = 0;
    for (std::size_t listed = batch; listed == batch; count += listed) {
        listed_ids_.resize(count + batch);
        listed_points_.resize((count + batch) * objectives_);
        listed = archive_.list(count > 0 ? listed_ids_[count - 1] + 1 : from,
                               {&listed_ids_[count], batch}, &listed_points_[count * objectives_]);
    }
    listed_ids_.resize(count);
    listed_points_.resize(count * objectives_);
}

void Front::append(std::size_t listed) {
    points_.insert(points_.end(), listed_points_.begin() + listed * objectives_,
                   listed_points_.end());
    for (; listed < listed_ids_.size(); ++listed) {
        entries_.push_back({listed_ids_[listed]});
        next_id_ = listed_ids_[listed] + 1;
    }
}

// New scales mean locating every entry again, so they wait for a change of 20% in the extent.
bool Front::rescale() {
    constexpr double tolerance = 0.2;
    if (entries_.empty()) {
        return false;
    }
    evolution::Individual corners[2];
    auto& [low, high] = corners;
    for (std::size_t k = 0; k < objectives_; ++k) {
        low.objectives[k] = high.objectives[k] = point(0)[k];
        for (std::size_t entry = 1; entry < size(); ++entry) {
            low.objectives[k] = std::min(low.objectives[k], point(entry)[k]);
            high.objectives[k] = std::max(high.objectives[k], point(entry)[k]);
        }
    }
    evolution::Scales fitted(objectives_);
    fitted.fit(corners);
    // Preferences put their ideal point one range below the front for a margin of one.
    const Vector below = fitted.prefer({}, evolution::Scalarisation::tchebycheff, 1).ideal;
    Vector reciprocals{};
    bool close = true;
    for (std::size_t k = 0; k < objectives_; ++k) {
        reciprocals[k] = 1 / (low.objectives[k] - below[k]);
        close = close && std::abs(reciprocal_ranges_[k] / reciprocals[k] - 1) < tolerance &&
                std::abs(scaled(low.objectives.data(), k)) < tolerance;
    }
    if (close) {
        return false;
    }
    scales_ = fitted;
    low_ = low.objectives;
    reciprocal_ranges_ = reciprocals;
    for (std::size_t direction = 0; direction < directions_.size(); ++direction) {
        const Vector weights = prefer(directions_[direction]).weights;
        best_costs_[direction] = jm::infinity;
        for (std::size_t k = 0; k < objectives_; ++k) {
            weights_[k * directions_.size() + direction] = weights[k];
        }
    }
    // Gaps are measured from the hull, so that must be complete first.
    for (std::size_t entry = 0; entry < size(); ++entry) {
        locate(entry);
    }
    return true;
}

void Front::locate(std::size_t entry) {
    constexpr int stripes_per_thread = 12;
    const std::size_t count = directions_.size();
    const double* objectives = point(entry);
    std::ranges::fill(costs_, 0);
    double height = 0;
    for (std::size_t k = 0; k < objectives_; ++k) {
        const double* weights = &weights_[k * count];
        const double objective = objectives[k];
        for (std::size_t direction = 0; direction < count; ++direction) {
            costs_[direction] += weights[direction] * objective;
        }
        height += std::abs(scaled(objectives, k));
    }
    Entry& located = entries_[entry];
    double least = jm::infinity;
    for (std::size_t direction = 0; direction < count; ++direction) {
        const double hull_gap = costs_[direction] - best_costs_[direction];
        if (hull_gap < least) {
            least = hull_gap;
            located.direction = static_cast<std::uint16_t>(direction);
        }
        if (hull_gap <= 0) {
            advanced_[direction] = advanced_[direction] || hull_gap < 0;
            best_costs_[direction] = costs_[direction];
            best_ids_[direction] = located.id;
        }
    }
    located.hull_gap = static_cast<float>(std::max(least, 0.0) * reciprocal_ranges_[0]);
    const double bearing = height > 0 ? std::abs(scaled(objectives, 0)) / height : 0;
    located.own =
        static_cast<std::uint32_t>(bearing * stripes_per_thread * members_) % members_ == member_;
}

Preference Front::prefer(const Vector& weights) const {
    return scales_.prefer(weights, evolution::Scalarisation::weighted_sum);
}

std::size_t Front::take_advances() {
    const auto count = std::count(advanced_.begin(), advanced_.end(), true);
    advanced_.assign(advanced_.size(), false);
    return count;
}

bool Front::load(std::size_t entry, jm::Slot slot) const {
    return archive_.load(entries_[entry].id, slot).has_value();
}

bool Front::load_best(std::size_t direction, jm::Slot slot) const {
    if (archive_.load(best_ids_[direction], slot)) {
        return true;
    }
    // An archive with a cap may have dropped it.
    const Preference preference = prefer(directions_[direction]);
    std::pair best{jm::infinity, size()};
    for (std::size_t entry = 0; entry < size(); ++entry) {
        best =
            std::min(best, {jm::scalarise(preference.view(), {point(entry), objectives_}), entry});
    }
    return best.second < size() && load(best.second, slot);
}

std::size_t Front::near(const double* point, int draws, jm::Random& random) const {
    std::pair nearest{jm::infinity, random.below(size())};
    for (int draw = 0; draw < draws; ++draw) {
        const std::size_t entry = random.below(size());
        double distance = 0;
        for (std::size_t k = 0; k < objectives_; ++k) {
            distance += std::abs(this->point(entry)[k] - point[k]) * reciprocal_ranges_[k];
        }
        if (distance > 0) {
            nearest = std::min(nearest, {distance, entry});
        }
    }
    return nearest.second;
}

}  // namespace pls
