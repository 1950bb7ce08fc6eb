#include "search/recorder.hpp"

#include <algorithm>
#include <utility>

namespace journeyman {
namespace {

// A solver that gives no verdicts makes one endless chain, which windows then have to cut.
constexpr std::uint64_t longest_whole_chain = 1024;
constexpr std::size_t batch_steps = 4096;
constexpr std::uint64_t fewest_blocks = 16;

}  // namespace

Recorder::Recorder(StepSink& sink, std::uint64_t cap, std::uint32_t thread, std::uint32_t threads,
                   bool open_ended)
    : sink_(sink),
      cap_(cap),
      instalments_(std::max<std::uint64_t>(1, cap / instalment)),
      threads_(threads),
      open_ended_(open_ended),
      block_length_(std::clamp<std::uint64_t>(cap / fewest_blocks, 1, instalment)) {
    batch_.thread = thread;
}

bool Recorder::decide(double progress, std::uint64_t steps, std::uint64_t chain_length) {
    if (chain_length == 0 || chain_length >= longest_whole_chain) {
        open_ended_ ? follow_stride(steps) : follow_budget(progress);
    }
    open_ = open_ && recorded_ < cap_;
    continuous_ = continuous_ && open_;
    return open_;
}

void Recorder::follow_budget(double progress) {
    const auto instalments = static_cast<double>(instalments_);
    const auto released = static_cast<std::uint64_t>(progress * instalments) + 1;
    open_ = recorded_ * instalments_ < cap_ * released;
    next_release_ = static_cast<double>(released) / instalments;
    if (!open_ || batch_.steps.size() >= batch_steps) {
        flush();
    }
}

void Recorder::follow_stride(std::uint64_t steps) {
    if (steps < next_block_) {
        return;
    }
    flush();
    // Its neighbours may be withdrawn, so a block is a window of its own.
    break_window();
    const std::uint64_t index = steps / block_length_;
    next_block_ = (index + 1) * block_length_;
    if (index % stride_ == 0 && recorded_ + block_length_ > cap_ && blocks_.size() > 1) {
        double_stride();
    }
    open_ = index % stride_ == 0 && recorded_ < cap_;
    if (open_) {
        blocks_.push_back({index, steps + 1, 0});
    }
}

void Recorder::double_stride() {
    stride_ *= 2;
    const auto withdrawn = std::ranges::stable_partition(
        blocks_, [&](const Block& block) { return block.index % stride_ == 0; });
    for (const Block& block : withdrawn) {
        batch_.withdrawn.push_back({block.first, block.first + block.count - 1});
        recorded_ -= block.count;
    }
    blocks_.erase(withdrawn.begin(), withdrawn.end());
}

void Recorder::add(Step step) {
    if (!std::exchange(continuous_, true)) {
        ++windows_;
    }
    // Windows are numbered across the run, so that none of one thread continues another's.
    step.window = (windows_ - 1) * threads_ + batch_.thread + 1;
    if (batch_.steps.empty()) {
        batch_.steps.reserve(batch_steps + longest_whole_chain);
    }
    batch_.steps.push_back(step);
    ++recorded_;
    if (open_ended_) {
        ++blocks_.back().count;
    }
}

void Recorder::judge(std::uint8_t verdict) {
    for (; judged_ < batch_.steps.size(); ++judged_) {
        batch_.steps[judged_].verdict = verdict;
    }
}

void Recorder::log(std::uint64_t after_step, std::string_view name, double value, bool jump) {
    if (jump) {
        break_window();
    }
    if (open_ && events_ < cap_) {
        ++events_;
        batch_.events.push_back({after_step, std::string(name), value, jump});
    }
}

void Recorder::flush() {
    if (!batch_.steps.empty() || !batch_.events.empty() || !batch_.withdrawn.empty()) {
        sink_.accept(std::exchange(batch_, StepBatch{batch_.thread, {}, {}, {}}));
    }
    judged_ = 0;
}

}  // namespace journeyman
