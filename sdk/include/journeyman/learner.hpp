// A learner is an expert's class (solver.hpp) with two more members. Export it with
// JOURNEYMAN_LEARNER(Class). abi/learner.h gives the contracts.
//
//   static jm::Parameters training_parameters();
//   static void train(jm::Training& training);
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "journeyman/abi/learner.h"
#include "journeyman/solver.hpp"

namespace jm {

class Training {
public:
    explicit Training(const jm_training& training) : training_(&training) {}

    // For handing the work to a second library, which wraps it again.
    const jm_training& raw() const { return *training_; }

    Settings settings() const { return Settings(training_->settings); }
    std::uint64_t seed() const { return training_->seed; }
    double seconds() const { return training_->seconds; }
    double elapsed() const { return training_->elapsed(host()); }
    std::uint32_t threads() const { return training_->threads; }
    std::optional<File> from() const { return detail::optional_file(training_->from); }
    std::optional<File> shipped() const { return detail::optional_file(training_->shipped); }
    std::optional<File> checkpoint() const { return detail::optional_file(training_->checkpoint); }

    bool should_stop() const { return training_->should_stop(host()) != 0; }
    void progress(std::string_view activity, double share_done) const {
        training_->progress(host(), text(activity), share_done);
    }
    void metric(std::string_view name, double value) const {
        training_->metric(host(), text(name), value);
    }
    void warn(std::string_view message) const { training_->warn(host(), text(message)); }
    void save_model(std::string_view content) const {
        check(training_->save_model(host(), text(content)));
    }
    void save_checkpoint(std::string_view content) const {
        check(training_->save_checkpoint(host(), text(content)));
    }
    void report(std::string_view json, std::string_view for_people) const {
        check(training_->report(host(), text(json), text(for_people)));
    }

    void* host() const { return training_->host; }
    const void* table(std::string_view name) const { return training_->table(host(), text(name)); }

private:
    const jm_training* training_;
};

class Records {
public:
    explicit Records(const Training& training)
        : table_(static_cast<const jm_training_records*>(training.table(JM_TABLE_RECORDS))),
          host_(training.host()) {}

    std::size_t count() const { return table_->count(host_); }
    const jm_run_info& info(std::size_t run) const {
        const jm_run_info* found = table_->info(host_, run);
        if (found == nullptr) {
            throw std::out_of_range("it asked for a run that is not in the records");
        }
        return *found;
    }

    // Calls visit(const jm_steps&) for each batch of the run. A window may go on in the next batch.
    template <class Visit>
    void read(std::size_t run, Visit&& visit) const {
        jm_steps steps{};
        steps.size = sizeof steps;
        for (std::uint64_t first = 0;; first += steps.count) {
            check(table_->read(host_, run, first, &steps));
            if (steps.count == 0) {
                return;
            }
            visit(static_cast<const jm_steps&>(steps));
        }
    }

private:
    const jm_training_records* table_;
    void* host_;
};

class Practice {
public:
    using Exercise = std::shared_ptr<jm_exercise>;
    using Work = std::function<void(Search& search)>;

    struct Request {
        std::string_view solver;
        std::string_view settings;
        std::optional<File> model;
        std::uint64_t seed = 1;
        std::uint64_t steps = 0;
        double seconds = 1;
        bool record = false;
    };

    explicit Practice(const Training& training)
        : table_(static_cast<const jm_training_practice*>(training.table(JM_TABLE_PRACTICE))),
          host_(training.host()) {}

    std::size_t given() const { return table_ != nullptr ? table_->given(host_) : 0; }
    Exercise open_given(std::size_t index) const {
        jm_exercise* exercise = nullptr;
        check(table_->open_given(host_, index, &exercise));
        return own(exercise);
    }
    // Null where it cannot be loaded.
    Exercise open_recorded(std::size_t run) const {
        jm_exercise* exercise = nullptr;
        check(table_->open_recorded(host_, run, &exercise));
        return exercise != nullptr ? own(exercise) : nullptr;
    }
    bool generates() const { return table_ != nullptr && table_->generates(host_) != 0; }
    Exercise generate(std::uint64_t size, std::uint64_t seed) const {
        jm_exercise* exercise = nullptr;
        check(table_->generate(host_, size, seed, &exercise));
        return own(exercise);
    }

    jm_exercise_info describe(const Exercise& exercise) const {
        jm_exercise_info info{};
        info.size = sizeof info;
        check(table_->describe(host_, exercise.get(), &info));
        return info;
    }

    // Returns the run's number in the records.
    std::size_t practise(const Exercise& exercise, const Request& request) const {
        const File file = request.model.value_or(File{});
        const jm_file model{text(file.name), text(file.content)};
        const jm_practice_request raw{sizeof(jm_practice_request),
                                      request.record ? 1U : 0U,
                                      text(request.solver),
                                      text(request.settings),
                                      request.model ? &model : nullptr,
                                      request.seed,
                                      request.steps,
                                      request.seconds};
        std::uint64_t run = 0;
        check(table_->practise(host_, exercise.get(), &raw, &run));
        return run;
    }

    void study(const Exercise& exercise, Work work, std::uint64_t steps = 0,
               std::uint64_t seed = 1) const {
        check(table_->study(host_, exercise.get(), steps, seed, call, &work));
    }
    void study_for(const Exercise& exercise, Work work, double seconds,
                   std::uint64_t seed = 1) const {
        check(table_->study_for(host_, exercise.get(), seconds, seed, call, &work));
    }

private:
    static jm_status call(void* work, const jm_search* search, jm_sink error) {
        return guard(error, [&] {
            Search wrapped(*search);
            (*static_cast<Work*>(work))(wrapped);
        });
    }

    Exercise own(jm_exercise* exercise) const {
        return {exercise, [table = table_, host = host_](jm_exercise* finished) {
                    table->release(host, finished);
                }};
    }

    const jm_training_practice* table_;
    void* host_;
};

namespace detail {

template <class Learner>
struct __attribute__((visibility("hidden"))) LearnerAdapter : SolverAdapter<Learner> {
    static jm_status train(const jm_training* training, jm_sink error) {
        return guard(error, [&] {
            Training wrapped(*training);
            Learner::train(wrapped);
        });
    }

    static const void* find(jm_text name) {
        static const Parameters parameters = Learner::training_parameters();
        static const jm_trainer trainer{sizeof(jm_trainer), list(parameters), train};
        return view(name) == JM_TABLE_TRAINER ? &trainer : SolverAdapter<Learner>::find(name);
    }
};

}  // namespace detail

template <class Learner>
const jm_plugin* learner_plugin() {
    return detail::entry_point<detail::LearnerAdapter<Learner>>(JM_LEARNER);
}

}  // namespace jm

#define JOURNEYMAN_LEARNER(Learner) \
    const jm_plugin* journeyman_plugin() { return jm::learner_plugin<Learner>(); }
