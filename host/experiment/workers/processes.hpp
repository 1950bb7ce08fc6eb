#pragma once

#include <sys/types.h>

#include <csignal>
#include <string>
#include <vector>

#include "workers/worker_pool.hpp"

namespace journeyman {

// Those with which a user, a closing terminal, a limit or a batch system asks a program to end.
inline constexpr int interrupt_signals[]{SIGINT,  SIGTERM, SIGHUP, SIGXCPU,
                                         SIGUSR1, SIGUSR2, SIGALRM};

// The command that makes this program a worker, which then talks on `worker_socket`.
inline constexpr const char* worker_command_name = "worker";
inline constexpr int worker_socket = 3;

// Workers on this machine. Each is `program` started anew, when it is first needed and after a
// death, which is answered with Message::loss and the last that the process printed.
class Processes : public WorkerPool {
public:
    Processes(std::vector<std::string> program, std::size_t count)
        : program_(std::move(program)), children_(count) {}
    ~Processes() override;

    std::size_t size() const override { return children_.size(); }
    Cores cores_of(std::size_t /*worker*/) const override { return cores_; }
    void hand(std::size_t worker, const Message& job) override;
    std::optional<Answer> wait(std::chrono::milliseconds patience) override;

private:
    struct Child {
        void start(std::vector<std::string> program);
        // Returns its status, as from waitpid.
        int stop();
        void read_output();
        Message collect();

        pid_t id = 0;
        int socket = -1;
        int output = -1;
        bool busy = false;
        std::string last_words;
    };

    std::vector<std::string> program_;  // With any first arguments.
    Cores cores_ = own_cores();
    std::vector<Child> children_;
    std::size_t first_served_ = 0;  // Rotates, so that quick workers starve no other.
};

// In the worker: ties its life to its parent's, and leaves interrupts to that.
void become_worker();
// Then, once the plugins are loaded: does jobs until the coordinator has gone.
void serve(const std::function<Message(const Json& head)>& carry_out);

}  // namespace journeyman
