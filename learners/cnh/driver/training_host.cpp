#include "cnh/driver/training_host.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>

#include "cnh/torch/backend.hpp"
#include "cnh/training/train.hpp"

namespace cnh::driver {
namespace {

volatile std::sig_atomic_t interrupted = 0;

void interrupt(int signal) {
    interrupted = 1;
    std::signal(signal, SIG_DFL);
}

// Atomic, so that a kill leaves the last whole file.
void replace_file(const std::string& path, std::string_view content) {
    const std::string part = path + ".part";
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(part.c_str(), "wb"),
                                                               std::fclose);
    if (!file || std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
        std::fflush(file.get()) != 0 || fsync(fileno(file.get())) != 0 ||
        std::rename(part.c_str(), path.c_str()) != 0) {
        const std::string cause = std::generic_category().message(errno);
        std::remove(part.c_str());
        throw jm::BadInput(fmt::format("{}: cannot be written: {}", path, cause));
    }
}

// Better now than after the first interval.
void check_output(const std::string& path, const jm::Settings& settings) {
    std::error_code absent;
    if (std::filesystem::is_directory(path, absent)) {
        throw jm::BadInput(fmt::format("{}: cannot be written: it is a folder", path));
    }
    for (const jm::File& labels : settings.files("labels")) {
        if (std::filesystem::equivalent(path, labels.name, absent)) {
            throw jm::BadInput(fmt::format("{}: writing it would overwrite the labels", path));
        }
    }
    if (!std::ofstream(path + ".part")) {
        throw jm::BadInput(
            fmt::format("{}: cannot be written: {}", path, std::generic_category().message(errno)));
    }
    std::filesystem::remove(path + ".part");
}

struct Host {
    static Host& of(void* host) { return *static_cast<Host*>(host); }

    double elapsed() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    }

    std::string out;
    double seconds = jm::infinity;
    std::chrono::steady_clock::time_point began = std::chrono::steady_clock::now();
    std::string activity{};
    double share_done = 0;
};

// The trainer is in this program, so exceptions may pass through these.
jm_training calls_of(Host& host) {
    jm_training calls{};
    calls.size = sizeof calls;
    calls.host = &host;
    calls.seconds = host.seconds;
    calls.should_stop = [](void* state) -> std::uint32_t {
        return interrupted != 0 || Host::of(state).elapsed() >= Host::of(state).seconds ? 1 : 0;
    };
    calls.progress = [](void* state, jm_text activity, double share_done) {
        Host::of(state).activity = jm::view(activity);
        Host::of(state).share_done = share_done;
    };
    calls.metric = [](void* state, jm_text name, double value) {
        const Host& self = Host::of(state);
        if (jm::view(name).starts_with("hypervolume")) {
            fmt::print(stderr, "{:8.0f} s  {} {:3.0f}%  {} {:.5f}\n", self.elapsed(), self.activity,
                       100 * self.share_done, jm::view(name), value);
        }
    };
    calls.warn = [](void*, jm_text message) { fmt::print(stderr, "{}\n", jm::view(message)); };
    calls.save_model = [](void* state, jm_text content) -> jm_status {
        replace_file(Host::of(state).out, jm::view(content));
        return JM_OK;
    };
    calls.save_checkpoint = [](void* state, jm_text content) -> jm_status {
        replace_file(Host::of(state).out + ".checkpoint", jm::view(content));
        return JM_OK;
    };
    calls.report = [](void*, jm_text /*json*/, jm_text text) -> jm_status {
        fmt::print("{}", jm::view(text));
        return JM_OK;
    };
    calls.table = [](void*, jm_text) -> const void* { return nullptr; };
    return calls;
}

std::unique_ptr<Source> source_of(const jm::Settings& settings) {
    if (settings.has("labels") == settings.has("problem")) {
        throw jm::BadInput("give one of labels=FILE and problem=motsp-2|motsp-3|mocvrp");
    }
    if (settings.has("labels")) {
        return stored_source(settings.files("labels"));
    }
    const std::string_view name = settings.string("problem");
    return uniform_source({name == "mocvrp", name == "motsp-3" ? 3U : 2U});
}

}  // namespace

jm::Parameters training_parameters() {
    using namespace jm::parameter;
    jm::Parameters all{string("out", "", "The model to write. Its checkpoint goes beside it."),
                       choice("problem", "", "motsp-2|motsp-3|mocvrp",
                              "Without labels, instances of this are drawn as in the paper."),
                       file("from", "A model to start from."),
                       boolean("resume", false, "Whether to go on from the checkpoint."),
                       integer("seed", "1", 0, 0x1p53, "Fixes all that is random."),
                       real("time", "", 0, 1e9, "The seconds after which it saves and stops.")};
    const jm::Parameters recipe = recipe_parameters(Method::cnh);
    all.insert(all.end(), recipe.begin(), recipe.end());
    return all;
}

void run_training(const Arguments& arguments) {
    const jm::Settings settings = arguments.settings();
    if (!settings.has("out")) {
        throw jm::BadInput("name the model to write, with out=FILE");
    }
    const std::unique_ptr<Source> source = source_of(settings);
    Host host{std::string(settings.string("out")),
              settings.has("time") ? settings.real("time") : jm::infinity};
    check_output(host.out, settings);
    check_output(host.out + ".checkpoint", settings);

    jm_training training = calls_of(host);
    training.settings = arguments.raw();
    training.seed = settings.integer("seed");
    const jm_file from{jm::text(settings.file("from").name),
                       jm::text(settings.file("from").content)};
    training.from = settings.has("from") ? &from : nullptr;
    const std::string name = host.out + ".checkpoint";
    const std::string content = settings.boolean("resume") ? read_file(name) : "";
    const jm_file checkpoint{jm::text(name), jm::text(content)};
    training.checkpoint = settings.boolean("resume") ? &checkpoint : nullptr;

    std::signal(SIGINT, interrupt);
    std::signal(SIGTERM, interrupt);
    train(Method::cnh, jm::Training(training), *source,
          [](const Model& model) { return torch::backend(model, Device::cpu); });
}

}  // namespace cnh::driver
