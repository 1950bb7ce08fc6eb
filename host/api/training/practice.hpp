#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "search/run.hpp"
#include "training/records.hpp"

namespace journeyman {

// What a learner practises on.
struct InstanceSet {
    const Plugin* domain = nullptr;  // Null if the user named neither it nor instances.
    Settings domain_settings;
    Settings generator_settings;
    std::vector<InputFile> instances;  // One file each.
};

// Runs searches for a learner, and keeps them in a temporary store. What takes no Records may be
// called on several threads at once.
class Practice {
public:
    using Work = std::function<jm_status(const jm_search&, jm_sink)>;
    using InstancePointer = std::shared_ptr<const Instance>;

    // Loads the given instances, so that a bad one is refused before training starts.
    Practice(const Registry& registry, const Plugin& learner, InstanceSet instance_set,
             CancellationToken cancellation = {});

    std::size_t given() const { return given_.size(); }
    jm_exercise* open_given(std::uint64_t index);
    jm_exercise* open_recorded(const Records& records, std::size_t run);
    bool generates() const;
    jm_exercise* generate(std::uint64_t size, std::uint64_t seed);
    void release(jm_exercise* exercise);
    const InstancePointer& instance_of(jm_exercise* exercise) const;

    // Returns the run's number in the records.
    std::size_t practise(jm_exercise* exercise, const jm_practice_request& request,
                         Records& records);
    // Hands `work` a search under the learner's grants.
    void study(jm_exercise* exercise, const Budget& budget, std::uint64_t seed, const Work& work);

private:
    InstancePointer load(const InputFile& file) const;
    jm_exercise* open(InstancePointer instance);

    const Registry& registry_;
    const Plugin& learner_;
    InstanceSet instance_set_;
    CancellationToken cancellation_;
    std::vector<InstancePointer> given_;
    mutable std::mutex open_mutex_;
    std::map<jm_exercise*, std::unique_ptr<InstancePointer>> open_;
    std::optional<Database> store_;
};

}  // namespace journeyman
