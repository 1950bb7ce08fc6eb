#include "training/training.hpp"

#include <fmt/format.h>

#include "common/json.hpp"
#include "common/output_files.hpp"
#include "loader/abi_sizes.hpp"
#include "loader/hang_guard.hpp"

namespace journeyman {

// The functions of jm_training and of its tables.
struct TrainingFunctions {
    static Training& of(void* host) { return *static_cast<Training*>(host); }

    // Keeps the first exception for when control is back from the plugin.
    template <class Work>
    static jm_status shielded(void* host, Work&& work) noexcept {
        Training& training = of(host);
        try {
            work(training);
            return JM_OK;
        } catch (...) {
            const std::scoped_lock lock(training.status_mutex_);
            if (!training.failure_) {
                training.failure_ = std::current_exception();
            }
            return JM_FAULT;
        }
    }

    static std::uint32_t should_stop(void* host) {
        Training& training = of(host);
        const double now = training.stopwatch_.read();
        training.longest_pause_ = std::max(
            training.longest_pause(), now - std::exchange(training.last_asked_on_the_wall_, now));
        training.last_asked_ = training.elapsed();
        const std::scoped_lock lock(training.status_mutex_);
        return training.request_.cancellation.cancelled() || training.failure_ ||
               training.last_asked_ >= training.request_.seconds;
    }
    static double elapsed(void* host) { return of(host).elapsed(); }
    static void progress(void* host, jm_text activity, double share_done) {
        shielded(host, [&](Training& training) {
            const std::scoped_lock lock(training.status_mutex_);
            training.status_.activity = jm::view(activity);
            training.status_.share_done = share_done >= 0 ? share_done : 0;
        });
    }
    static void metric(void* host, jm_text name, double value) {
        shielded(host, [&](Training& training) {
            const std::scoped_lock lock(training.status_mutex_);
            training.status_.metrics[std::string(jm::view(name))] = value;
        });
    }
    static void warn(void* host, jm_text message) {
        shielded(host, [&](Training& training) { training.request_.warn(jm::view(message)); });
    }
    static jm_status save_model(void* host, jm_text content) {
        return shielded(host, [&](Training& training) {
            write_file(training.request_.model_path, jm::view(content));
            training.result_.saved = true;
        });
    }
    static jm_status save_checkpoint(void* host, jm_text content) {
        return shielded(host, [&](Training& training) {
            write_file(training.request_.checkpoint_path, jm::view(content));
        });
    }
    static jm_status report(void* host, jm_text json, jm_text text) {
        return shielded(host, [&](Training& training) {
            if (!try_parse_json(jm::view(json)).is_object()) {
                training.request_.learner->error().fault("its report is no JSON object");
            }
            training.result_.json = jm::view(json);
            training.result_.text = jm::view(text);
        });
    }

    static std::size_t existing(const Training& training, std::uint64_t run) {
        if (run >= training.records_.count()) {
            training.request_.learner->error().fault("it read a run past the last");
        }
        return run;
    }
    template <class Struct>
    static Struct& checked(const Training& training, Struct* given) {
        require_sized(*given, training.request_.learner->error());
        return *given;
    }
    static std::uint64_t count(void* host) { return of(host).records_.count(); }
    static const jm_run_info* info(void* host, std::uint64_t run) {
        return run < count(host) ? &of(host).records_.info(run) : nullptr;
    }
    static jm_status read(void* host, std::uint64_t run, std::uint64_t first, jm_steps* steps) {
        steps->count = 0;
        return shielded(host, [&](Training& training) {
            training.records_.read(existing(training, run), first, checked(training, steps));
        });
    }

    static std::uint64_t given(void* host) { return of(host).practice_.given(); }
    static jm_status open_given(void* host, std::uint64_t index, jm_exercise** exercise) {
        *exercise = nullptr;
        return shielded(
            host, [&](Training& training) { *exercise = training.practice_.open_given(index); });
    }
    static jm_status open_recorded(void* host, std::uint64_t run, jm_exercise** exercise) {
        *exercise = nullptr;
        return shielded(host, [&](Training& training) {
            try {
                *exercise =
                    training.practice_.open_recorded(training.records_, existing(training, run));
            } catch (const BadInput& cause) {
                training.request_.warn(fmt::format(
                    "cannot search on {}: {}", jm::view(info(host, run)->instance), cause.what()));
            }
        });
    }
    static std::uint32_t generates(void* host) { return of(host).practice_.generates() ? 1 : 0; }
    static jm_status generate(void* host, std::uint64_t size, std::uint64_t seed,
                              jm_exercise** exercise) {
        *exercise = nullptr;
        return shielded(
            host, [&](Training& training) { *exercise = training.practice_.generate(size, seed); });
    }
    static void release(void* host, jm_exercise* exercise) { of(host).practice_.release(exercise); }
    static jm_status describe(void* host, jm_exercise* exercise, jm_exercise_info* described) {
        return shielded(host, [&](Training& training) {
            const Instance& instance = *training.practice_.instance_of(exercise);
            checked(training, described).objective_count = instance.objective_count();
            described->name = jm::text(instance.name());
            described->hash = jm::text(instance.hash());
            described->signature = jm::text(instance.signature());
        });
    }
    static jm_status practise(void* host, jm_exercise* exercise, const jm_practice_request* request,
                              std::uint64_t* run) {
        *run = 0;
        return shielded(host, [&](Training& training) {
            *run = training.practice_.practise(exercise, checked(training, request),
                                               training.records_);
        });
    }
    using Work = jm_status (*)(void*, const jm_search*, jm_sink);
    static jm_status study_with(const Budget& budget, void* host, jm_exercise* exercise,
                                std::uint64_t seed, Work work, void* state) {
        return shielded(host, [&](Training& training) {
            if (!(budget.seconds > 0)) {
                training.request_.learner->error().fault("it asked for a search with no budget");
            }
            training.practice_.study(exercise, budget, seed,
                                     [&](const jm_search& search, jm_sink error) {
                                         return work(state, &search, error);
                                     });
        });
    }
    static jm_status study(void* host, jm_exercise* exercise, std::uint64_t steps,
                           std::uint64_t seed, Work work, void* state) {
        Budget budget;
        budget.seconds = jm::infinity;
        budget.steps = steps;
        return study_with(budget, host, exercise, seed, work, state);
    }
    static jm_status study_for(void* host, jm_exercise* exercise, double seconds,
                               std::uint64_t seed, Work work, void* state) {
        Budget budget;
        budget.seconds = seconds;
        budget.clock = ClockKind::cpu;
        return study_with(budget, host, exercise, seed, work, state);
    }

    static const void* table(void* /*host*/, jm_text name) {
        static constexpr jm_training_records records{sizeof(jm_training_records), count, info,
                                                     read};
        static constexpr jm_training_practice practice{sizeof(jm_training_practice),
                                                       given,
                                                       open_given,
                                                       open_recorded,
                                                       generates,
                                                       generate,
                                                       release,
                                                       describe,
                                                       practise,
                                                       study,
                                                       study_for};
        if (jm::view(name) == JM_TABLE_RECORDS) {
            return &records;
        }
        return jm::view(name) == JM_TABLE_PRACTICE ? &practice : nullptr;
    }
};

Training::Training(TrainingRequest request, Records& records, Practice& practice)
    : request_(std::move(request)), records_(records), practice_(practice) {}

TrainingResult Training::run() {
    using F = TrainingFunctions;
    const std::vector<jm_setting> items = request_.settings.view();
    const jm_file from = request_.from ? request_.from->view() : jm_file{};
    const jm_file shipped = request_.shipped ? request_.shipped->view() : jm_file{};
    const jm_file checkpoint = request_.checkpoint ? request_.checkpoint->view() : jm_file{};
    const jm_training training{sizeof(jm_training),
                               this,
                               {items.data(), items.size()},
                               request_.seed,
                               request_.seconds,
                               request_.from ? &from : nullptr,
                               request_.shipped ? &shipped : nullptr,
                               request_.checkpoint ? &checkpoint : nullptr,
                               F::should_stop,
                               F::progress,
                               F::metric,
                               F::warn,
                               F::save_model,
                               F::save_checkpoint,
                               F::report,
                               F::table,
                               request_.threads,
                               F::elapsed};
    PluginError error = request_.learner->error();
    const PluginCall call(error.culprit());
    stopwatch_.restart();
    first_tick_ = std::clock();
    const jm_status status =
        request_.learner->table<jm_trainer>(JM_TABLE_TRAINER)->train(&training, error.sink());
    if (failure_) {
        std::rethrow_exception(failure_);
    }
    error.check(status == JM_STOP ? JM_OK : status);
    if (!result_.saved && !request_.cancellation.cancelled()) {
        if (F::should_stop(this) != 0) {
            throw BadInput("the time was up before there was a model to save; allow more");
        }
        error.fault("it ended its training without saving a model");
    }
    result_.seconds = elapsed();
    return result_;
}

double Training::elapsed() {
    return request_.clock == ClockKind::cpu
               ? static_cast<double>(std::clock() - first_tick_) / CLOCKS_PER_SEC
               : stopwatch_.read();
}

TrainingStatus Training::status() const {
    const std::scoped_lock lock(status_mutex_);
    return status_;
}

}  // namespace journeyman
