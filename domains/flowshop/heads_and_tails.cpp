#include "flowshop/heads_and_tails.hpp"

#include <cstdint>
#include <limits>

#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE2 | HWY_EMU128 | HWY_SCALAR))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "flowshop/heads_and_tails.cpp"
#include <hwy/aligned_allocator.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace flowshop::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Tails are the heads of the mirrored problem, whose jobs and machines run backwards, so one code
// serves both sides. A row belongs to a machine, and lanes to positions. A job ends after the
// machine's work so far and its idle time so far, and that is a running maximum of how late the
// jobs arrive, which a vector finds in a few shifts.
template <class Time>
class VectorHeadsAndTails final : public HeadsAndTails {
public:
    explicit VectorHeadsAndTails(const Problem& problem)
        : problem_(problem),
          machines_(problem.machines),
          stride_((problem.jobs / margin + 2) * margin),
          cells_(4 * (machines_ + 1) * stride_ + margin),
          packs_(2 * machines_ * lanes),
          narrow_trials_(stride_),
          trials_(stride_) {
        order_.reserve(problem.jobs);
    }

    void load(std::span<const int> order) override {
        order_.assign(order.begin(), order.end());
        const int count = size();
        for (const int side : {0, 1}) {
            for (int machine = 0; machine < machines_; ++machine) {
                Time* const sums = row(side, work, machine);
                const int* const times = problem_.times.data() + real(side, machine);
                Time sum = 0;
                for (int position = 0; position < count; ++position) {
                    sum += times[order[side == 0 ? position : count - 1 - position] * machines_];
                    sums[position] = sum;
                }
            }
            for (int machine = 0; machine < machines_; ++machine) {
                const Time* const sums = row(side, work, machine);
                Time* const ends = row(side, end, machine);
                Pack idle = hn::Zero(d);
                for (int at = 0; at < count; at += lanes) {
                    finish(hn::LoadU(d, sums + at - 1), hn::Load(d, sums + at), ends + at, stride_,
                           idle);
                }
            }
        }
    }

    void insert(const HeadsAndTails& from, int job, int position) override {
        order_ = from.order();
        order_.insert(order_.begin() + position, job);
        splice(static_cast<const VectorHeadsAndTails&>(from), job, position, size() - 1 - position,
               1);
    }

    void remove(const HeadsAndTails& from, int position) override {
        order_ = from.order();
        order_.erase(order_.begin() + position);
        splice(static_cast<const VectorHeadsAndTails&>(from), from.order()[position], position,
               size() - position, -1);
    }

    Trials try_everywhere(int job) override {
        const int count = size();
        const std::ptrdiff_t stride = stride_;
        const std::span<const int> times = problem_.times_of(job);
        Pack least = hn::Set(d, endless);
        for (int at = 0; at <= count; at += lanes) {
            const Time* heads = row(0, end, 0) + at - 1;
            const Time* tails = row(1, end, machines_ - 1) + count - at - lanes;
            Pack done = hn::Zero(d);
            Pack span = done;
            for (const int time : times) {
                done = hn::Add(hn::Max(done, hn::LoadU(d, heads)), all(time));
                span = hn::Max(span, hn::Add(done, hn::Reverse(d, hn::LoadU(d, tails))));
                heads += stride;
                tails -= stride;
            }
            hn::Store(span, d, narrow_trials_.data() + at);
            least = hn::IfThenElse(hn::FirstN(d, std::min(lanes, count + 1 - at)),
                                   hn::Min(least, span), least);
        }
        std::copy_n(narrow_trials_.data(), count + 1, trials_.data());
        return {std::span(trials_).first(count + 1), static_cast<int>(hn::ReduceMin(d, least))};
    }

    // Here each lane moves a job of its own.
    int find_misplaced(int first) override {
        const int count = size();
        const Pack makespan = hn::Set(d, row(0, end, machines_ - 1)[count - 1]);
        for (int at = first; at < std::min(count, first + batch); at += lanes) {
            const int used = std::min(lanes, count - at);
            for (int lane = 0; lane < used; ++lane) {
                for (int machine = 0; const int time : problem_.times_of(order_[at + lane])) {
                    packs_[machine++ * lanes + lane] = time;
                }
            }
            const Pack positions = hn::Iota(d, at);
            const Pack best =
                hn::Min(best_later<0>(positions, at),
                        best_later<1>(hn::Sub(all(count - 1), positions), count - at - used));
            if (const auto lane = hn::FindFirstTrue(d, hn::Lt(best, makespan)); lane >= 0) {
                return at + static_cast<int>(lane);
            }
        }
        return -1;
    }

private:
    static constexpr hn::CappedTag<Time, batch> d{};
    using Pack = hn::Vec<hn::CappedTag<Time, batch>>;
    static constexpr int lanes = hn::MaxLanes(d);
    static constexpr int margin = batch;  // Zeros before each row.
    static constexpr Time endless = std::numeric_limits<Time>::max();

    enum Kind { work, end };

    static Pack all(int value) { return hn::Set(d, static_cast<Time>(value)); }

    int size() const { return static_cast<int>(order_.size()); }
    int real(int side, int machine) const { return side == 0 ? machine : machines_ - 1 - machine; }

    // A row of zeros stands before the first machine's.
    std::ptrdiff_t start(int side, Kind kind, int machine) const {
        return ((2 * side + kind) * (machines_ + 1) + machine + 1) * stride_ + margin;
    }
    Time* row(int side, Kind kind, int machine) { return &cells_[start(side, kind, machine)]; }

    template <int shift = 1>
    static HWY_INLINE Pack running_maximum(Pack values) {
        if constexpr (shift < lanes) {
            return running_maximum<2 * shift>(hn::Max(values, hn::SlideUpLanes(d, values, shift)));
        } else {
            return values;
        }
    }

    // Stores when some jobs end, given the machine's work before and after each.
    static HWY_INLINE void finish(Pack before, Pack after, Time* ends, std::ptrdiff_t stride,
                                  Pack& idle) {
        const Pack waits = running_maximum(hn::SaturatedSub(hn::Load(d, ends - stride), before));
        hn::Store(hn::Add(after, hn::Max(idle, waits)), d, ends);
        idle = hn::Max(idle, hn::BroadcastLane<lanes - 1>(waits));
    }

    // Adds a job if `growth` is 1, or drops one if it is -1. The sides take turns, so that the
    // processor works on one while it waits for the other.
    void splice(const VectorHeadsAndTails& from, int job, int position, int mirrored_position,
                int growth) {
        const int* const times = problem_.times_of(job).data();
        for (int machine = 0; machine < machines_; ++machine) {
            splice_row(from, 0, machine, position, growth, all(growth * times[machine]));
            splice_row(from, 1, machine, mirrored_position, growth,
                       all(growth * times[real(1, machine)]));
        }
    }

    HWY_INLINE void splice_row(const VectorHeadsAndTails& from, int side, int machine, int position,
                               int growth, Pack added) {
        const int count = size();
        const std::ptrdiff_t stride = stride_;
        const Time* const old_sums = &from.cells_[start(side, work, machine)];
        const Time* const old_ends = &from.cells_[start(side, end, machine)];
        Time* const sums = row(side, work, machine);
        Time* const ends = row(side, end, machine);
        int at = 0;
        for (; at + lanes <= position; at += lanes) {
            hn::Store(hn::Load(d, old_sums + at), d, sums + at);
            hn::Store(hn::Load(d, old_ends + at), d, ends + at);
        }
        Pack idle = hn::Set(d, static_cast<Time>(old_ends[at - 1] - old_sums[at - 1]));
        const Time* const moved = old_sums - growth;
        Pack before =
            hn::IfThenElse(hn::FirstN(d, position - at + 1), hn::LoadU(d, old_sums + at - 1),
                           hn::Add(hn::LoadU(d, moved + at - 1), added));
        Pack after = hn::IfThenElse(hn::FirstN(d, position - at), hn::Load(d, old_sums + at),
                                    hn::Add(hn::LoadU(d, moved + at), added));
        while (true) {
            hn::Store(after, d, sums + at);
            finish(before, after, ends + at, stride, idle);
            if (at += lanes; at >= count) {
                return;
            }
            before = hn::Add(hn::LoadU(d, moved + at - 1), added);
            after = hn::Add(hn::LoadU(d, moved + at), added);
        }
    }

    // The least makespan with each lane's job in a later position. A lane leaves its job out by
    // giving it no time. Behind that position, all lanes have the tails of the whole order.
    template <int side>
    Pack best_later(Pack positions, int earliest) {
        const int count = size();
        const int machines = machines_;
        const std::ptrdiff_t stride = stride_;
        const Time* const own_times = packs_.data();
        Time* const free_at = packs_.data() + machines * lanes;
        for (int machine = 0; machine < machines; ++machine) {
            hn::Store(hn::Set(d, row(side, end, machine)[earliest - 1]), d,
                      free_at + machine * lanes);
        }
        Pack best = hn::Set(d, endless);
        for (int position = earliest; position < count; ++position) {
            const int* const times =
                problem_.times_of(order_[side == 0 ? position : count - 1 - position]).data();
            const Time* tail = row(1 - side, end, machines - 1) + count - 2 - position;
            const auto stays = hn::Ne(positions, all(position));
            Pack done = hn::Zero(d);
            Pack own_done = done;
            Pack span = done;
            for (int machine = 0; machine < machines; ++machine, tail -= stride) {
                const int actual = side == 0 ? machine : machines - 1 - machine;
                done = hn::Max(done, hn::Load(d, free_at + machine * lanes));
                done = hn::MaskedAddOr(done, stays, done, all(times[actual]));
                hn::Store(done, d, free_at + machine * lanes);
                own_done =
                    hn::Add(hn::Max(own_done, done), hn::Load(d, own_times + actual * lanes));
                span = hn::Max(span, hn::Add(own_done, hn::Set(d, *tail)));
            }
            best = hn::IfThenElse(hn::Lt(positions, all(position)), hn::Min(best, span), best);
        }
        return best;
    }

    const Problem& problem_;
    int machines_;
    std::ptrdiff_t stride_;
    hwy::AlignedVector<Time> cells_;
    hwy::AlignedVector<Time> packs_;  // For each machine a vector of times, then one of ends.
    hwy::AlignedVector<Time> narrow_trials_;
    std::vector<int> trials_;
};

std::unique_ptr<HeadsAndTails> make_tables(const Problem& problem) {
    const std::int64_t longest_path = problem.jobs + problem.machines - 1;
    if (longest_path * std::ranges::max(problem.times) <= UINT16_MAX) {
        return std::make_unique<VectorHeadsAndTails<std::uint16_t>>(problem);
    }
    return std::make_unique<VectorHeadsAndTails<std::uint32_t>>(problem);
}

}  // namespace
}  // namespace flowshop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flowshop {

HWY_EXPORT(make_tables);

std::unique_ptr<HeadsAndTails> HeadsAndTails::make(const Problem& problem) {
    return HWY_DYNAMIC_DISPATCH(make_tables)(problem);
}

}  // namespace flowshop
#endif
