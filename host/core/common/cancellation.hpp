#pragma once

#include <atomic>
#include <memory>

namespace journeyman {

// Asks work to end early. Copies share one flag. Unlike std::stop_source, a signal handler may set
// it.
class CancellationToken {
public:
    void cancel() const { *flag_ = true; }
    bool cancelled() const { return flag_->load(std::memory_order_relaxed); }

private:
    std::shared_ptr<std::atomic<bool>> flag_ = std::make_shared<std::atomic<bool>>(false);
};

}  // namespace journeyman
