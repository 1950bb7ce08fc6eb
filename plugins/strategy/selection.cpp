#include "strategy/selection.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "strategy/roulette.hpp"

namespace strategy {
namespace {

std::vector<int> first_numbers(int count) {
    std::vector<int> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

class SingleSelection : public Selection {
public:
    std::span<const int> choose() final {
        chosen_ = pick(chosen_);
        return {&chosen_, 1};
    }

private:
    virtual int pick(int previous) = 0;

    int chosen_ = 0;
};

class Uniform : public SingleSelection {
public:
    Uniform(int heuristics, jm::Random& random, bool repeats_gains)
        : heuristics_(heuristics), random_(random), repeats_gains_(repeats_gains) {}

    void learn(const Feedback& feedback) override { repeat_ = repeats_gains_ && feedback.gain > 0; }

private:
    int pick(int previous) override { return repeat_ ? previous : random_.below(heuristics_); }

    int heuristics_;
    jm::Random& random_;
    bool repeats_gains_;
    bool repeat_ = false;
};

class FixedMix : public SingleSelection {
public:
    FixedMix(Shares shares, jm::Random& random) : shares_(std::move(shares)), random_(random) {}

private:
    int pick(int /*previous*/) override { return roulette(shares_, random_); }

    Shares shares_;
    jm::Random& random_;
};

class Permutation : public Selection {
public:
    Permutation(int heuristics, jm::Random& random) : order_(first_numbers(heuristics)) {
        random.shuffle(order_);
    }

    std::span<const int> choose() override {
        position_ = position_ + 1 < order_.size() ? position_ + 1 : 0;
        return {&order_[position_], 1};
    }

private:
    std::vector<int> order_;
    std::size_t position_ = 0;
};

class Greedy : public Selection {
public:
    explicit Greedy(int heuristics) : all_(first_numbers(heuristics)) {}

    std::span<const int> choose() override { return all_; }

private:
    std::vector<int> all_;
};

class Reinforcement : public SingleSelection {
public:
    Reinforcement(int heuristics, jm::Random& random) : scores_(heuristics, 30), random_(random) {}

    void learn(const Feedback& feedback) override {
        int& score = scores_[feedback.heuristic];
        score = std::clamp(score + (feedback.gain > 0 ? 1 : -1), 0, 40);
    }

private:
    int pick(int /*previous*/) override {
        const int highest = std::ranges::max(scores_);
        auto winner = std::ranges::find(scores_, highest);
        for (auto skip = random_.below(std::ranges::count(scores_, highest)); skip > 0; --skip) {
            winner = std::find(winner + 1, scores_.end(), highest);
        }
        return static_cast<int>(winner - scores_.begin());
    }

    std::vector<int> scores_;
    jm::Random& random_;
};

// The modified choice function of Drake, Özcan and Burke (2012).
class ChoiceFunction : public SingleSelection {
public:
    explicit ChoiceFunction(int heuristics)
        : heuristics_(heuristics),
          alone_(heuristics),
          after_(heuristics * heuristics),
          last_run_(heuristics) {}

    void learn(const Feedback& feedback) override {
        const int heuristic = feedback.heuristic;
        const double rate = feedback.gain / std::max(feedback.seconds, shortest_call);
        alone_[heuristic] = rate + phi_ * alone_[heuristic];
        if (previous_ >= 0) {
            double& pair = after_[previous_ * heuristics_ + heuristic];
            pair = rate + phi_ * pair;
        }
        phi_ = feedback.gain > 0 ? 0.99 : std::max(phi_ - 0.01, 0.01);
        now_ += feedback.seconds;
        last_run_[heuristic] = now_;
        previous_ = heuristic;
    }

private:
    static constexpr double shortest_call = 1e-9;

    int pick(int /*previous*/) override {
        if (tried_ < heuristics_) {
            return tried_++;
        }
        int best = 0;
        for (int heuristic = 1; heuristic < heuristics_; ++heuristic) {
            best = score(heuristic) > score(best) ? heuristic : best;
        }
        return best;
    }
    double score(int heuristic) const {
        return phi_ * (alone_[heuristic] + after_[previous_ * heuristics_ + heuristic]) +
               (1 - phi_) * (now_ - last_run_[heuristic]);
    }

    int heuristics_;
    std::vector<double> alone_;
    std::vector<double> after_;
    std::vector<double> last_run_;
    double phi_ = 0.5;
    double now_ = 0;
    int previous_ = -1;
    int tried_ = 0;
};

}  // namespace

std::unique_ptr<Selection> make_selection(SelectionRule rule, int heuristics, jm::Random& random) {
    switch (rule) {
        case SelectionRule::random_permutation:
            return std::make_unique<Permutation>(heuristics, random);
        case SelectionRule::greedy:
            return std::make_unique<Greedy>(heuristics);
        case SelectionRule::reinforcement:
            return std::make_unique<Reinforcement>(heuristics, random);
        case SelectionRule::choice_function:
            return std::make_unique<ChoiceFunction>(heuristics);
        case SelectionRule::random:
        case SelectionRule::random_descent:
            break;
    }
    return std::make_unique<Uniform>(heuristics, random, rule == SelectionRule::random_descent);
}

std::unique_ptr<Selection> make_selection(Shares shares, jm::Random& random) {
    return std::make_unique<FixedMix>(std::move(shares), random);
}

}  // namespace strategy
