#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace cnh {

// Calls work(index) for each index below `count`, on all cores, and rethrows what it throws.
template <class Work>
void in_parallel(std::size_t count, Work work) {
    std::atomic<std::size_t> next = 0;
    const auto take = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            work(index);
        }
    };
    std::vector<std::future<void>> workers(
        std::min<std::size_t>(count, std::max(1U, std::thread::hardware_concurrency())));
    std::ranges::generate(workers, [&] { return std::async(std::launch::async, take); });
    std::ranges::for_each(workers, &std::future<void>::get);
}

}  // namespace cnh
