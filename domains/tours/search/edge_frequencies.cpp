#include "tours/search/edge_frequencies.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tour {
namespace {

constexpr int most_counted_tours = 1024;
constexpr int most_counted_nodes = 16'000'000;

}  // namespace

EdgeFrequencies::EdgeFrequencies(const Problem& problem)
    : directed_(problem.directed()),
      most_members_(std::min(most_counted_tours, most_counted_nodes / problem.size())),
      marginal_losses_(most_members_ + 1) {
    for (std::size_t others = 1; others <= most_members_; ++others) {
        const auto f = static_cast<double>(others);
        marginal_losses_[others] = (f + 1) * std::log(f + 1) - f * std::log(f);
    }
}

void EdgeFrequencies::receive(const std::shared_ptr<const Order>& parent) {
    ++time_;
    if (const auto known = std::ranges::find(members_, parent, &Member::order);
        known != members_.end()) {
        drop_older_than(std::exchange(known->before, std::exchange(known->latest, time_)));
    } else {
        if (members_.size() == most_members_) {
            drop_older_than(std::ranges::min(members_, {}, &Member::latest).latest + 1);
        }
        members_.push_back({parent, time_, 0});
        count(*parent, 1);
    }
    parent_ = std::ranges::find(members_, time_, &Member::latest) - members_.begin();
}

void EdgeFrequencies::drop_older_than(std::uint64_t time) {
    std::erase_if(members_, [&](const Member& member) {
        if (member.latest < time) {
            count(*member.order, -1);
        }
        return member.latest < time;
    });
}

void EdgeFrequencies::count(const Order& order, int change) {
    int from = order.back();
    for (const int to : order) {
        count(std::exchange(from, to), to, change);
    }
}

void EdgeFrequencies::count(int from, int to, int change) {
    const auto entry = counts_.try_emplace(key(from, to)).first;
    entry->second += change;
    if (entry->second == 0) {
        counts_.erase(entry);
    }
}

}  // namespace tour
