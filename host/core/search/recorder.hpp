#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "search/step.hpp"

namespace journeyman {

// Chooses which of one thread's steps are kept, and batches them. A search within the cap is kept
// whole, and a longer one as unbroken windows spread over all of it. Windows open and close between
// chains.
//
// The cap is released in even instalments as the budget is spent. An open-ended search may stop at
// any share of its budget, so it keeps blocks of steps at a stride instead, and whenever the cap is
// near, withdraws every other block and doubles the stride.
class Recorder {
public:
    static constexpr std::uint64_t instalment = 4096;

    Recorder(StepSink& sink, std::uint64_t cap, std::uint32_t thread, std::uint32_t threads,
             bool open_ended);

    // Whether to `add` the step about to be made, which has that many before it in the search and
    // in its chain.
    bool wants(double progress, std::uint64_t steps, std::uint64_t chain_length) {
        if (!open_ && (open_ended_ ? steps < next_block_ : progress < next_release_)) [[likely]] {
            return false;
        }
        return decide(progress, steps, chain_length);
    }
    void add(Step step);
    void judge(std::uint8_t verdict);
    void log(std::uint64_t after_step, std::string_view name, double value, bool jump);
    void break_window() { continuous_ = false; }
    void flush();

    std::uint64_t recorded() const { return recorded_; }

private:
    struct Block {
        std::uint64_t index = 0;
        std::uint64_t first = 0;
        std::uint64_t count = 0;
    };

    bool decide(double progress, std::uint64_t steps, std::uint64_t chain_length);
    void follow_budget(double progress);
    void follow_stride(std::uint64_t steps);
    void double_stride();

    StepSink& sink_;
    std::uint64_t cap_;
    std::uint64_t instalments_;
    std::uint32_t threads_;
    StepBatch batch_;
    std::size_t judged_ = 0;  // The steps of the batch before this one have their verdict.
    std::uint64_t recorded_ = 0;
    std::uint64_t events_ = 0;
    std::uint64_t windows_ = 0;
    double next_release_ = 0;
    bool open_ended_;
    std::uint64_t block_length_;
    std::uint64_t stride_ = 1;
    std::uint64_t next_block_ = 0;  // The step at which it begins.
    std::vector<Block> blocks_;
    bool open_ = false;
    bool continuous_ = false;
};

}  // namespace journeyman
