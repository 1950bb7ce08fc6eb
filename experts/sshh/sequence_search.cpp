#include "sshh/sequence_search.hpp"

#include <algorithm>
#include <cmath>

#include "strategy/count_table.hpp"
#include "strategy/nominal_time.hpp"

namespace sshh {
namespace {

using strategy::CountTable;

enum : jm::Slot { current_slot, candidate_slot };
enum Continuation { end_chain, go_on };

class SequenceSearch {
public:
    SequenceSearch(jm::Search& search, const Options& options)
        : search_(search),
          options_(options),
          random_(search.seed()),
          successors_(options.pool.size(), options.pool.size()),
          levels_(options.pool.size(), strategy::strength_levels),
          continuations_(options.pool.size(), 2),
          last_(random_.below(options.pool.size())),
          current_(search.construct(current_slot).cost),
          best_(current_),
          threshold_(options.threshold) {}

    void iterate() {
        const double cost = run_chain();
        const double unit = std::abs(best_) < 1 ? 1e-4 : 1;
        const bool accepted = cost < current_ || cost < best_ + threshold_ * unit;
        search_.judge(accepted);
        if (accepted) {
            current_ = cost;
            search_.swap(current_slot, candidate_slot);
        }
        const double now = search_.progress() * strategy::nominal_budget;
        if (cost < best_) {
            best_ = cost;
            stall_began_ = now;
            reward();
        } else if (now - stall_began_ >= options_.stall && threshold_ > 0) {
            threshold_ = std::max(0.0, threshold_ - options_.decrement);
            stall_began_ = now;
            search_.note("threshold", threshold_);
        }
    }

private:
    struct Link {
        int previous;
        int heuristic;
        int level;
        int continuation;
    };

    double run_chain() {
        chain_.clear();
        for (jm::Slot source = current_slot;; source = candidate_slot) {
            const int next = successors_.draw(last_, random_);
            const Link link{last_, next, levels_.draw(next, random_),
                            continuations_.draw(next, random_)};
            chain_.push_back(link);
            last_ = next;
            jm::Call call(options_.pool[next].heuristic, source, candidate_slot);
            call.intensity = call.depth = strategy::strength_at(link.level);
            const double cost = search_.apply(call).cost;
            if (link.continuation == end_chain || search_.done()) {
                return cost;
            }
        }
    }

    void reward() {
        for (const Link& link : chain_) {
            successors_.reward(link.previous, link.heuristic);
            levels_.reward(link.heuristic, link.level);
            continuations_.reward(link.heuristic, link.continuation);
        }
    }

    jm::Search& search_;
    const Options& options_;
    jm::Random random_;
    CountTable successors_;
    CountTable levels_;
    CountTable continuations_;
    std::vector<Link> chain_;
    int last_;
    double current_;
    double best_;
    double threshold_;
    double stall_began_ = 0;  // The nominal time of the last new best or lowering.
};

}  // namespace

void run_search(jm::Search& search, const Options& options) {
    for (SequenceSearch state(search, options); !search.done();) {
        state.iterate();
    }
}

}  // namespace sshh
