#include "workers/processes.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "common/errors.hpp"

namespace journeyman {
namespace {

constexpr std::size_t max_last_words = 1000;
constexpr std::string_view own_prefix = "journeyman: ";

void check(int error) {
    if (error != 0) {
        throw Fault(fmt::format("cannot start a worker: {}", std::strerror(error)));
    }
}

// The worker's own complaint is its last line. A plugin's is whatever came last.
std::string cause_of_death(int status, std::string words) {
    words.erase(words.find_last_not_of(" \n") + 1);
    if (const std::size_t own = words.rfind(own_prefix); own != std::string::npos) {
        return words.substr(own + own_prefix.size());
    }
    return (WIFSIGNALED(status)
                ? fmt::format("its process was ended by a signal ({})", strsignal(WTERMSIG(status)))
                : fmt::format("its process exited with status {}", WEXITSTATUS(status))) +
           (words.empty() ? "" : " after printing: " + words);
}

}  // namespace

void Processes::Child::start(std::vector<std::string> program) {
    std::array<int, 2> talk{};
    std::array<int, 2> prints{};
    check(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, talk.data()) != 0 ? errno : 0);
    check(pipe2(prints.data(), O_CLOEXEC) != 0 ? errno : 0);
    socket = talk[0];
    output = prints[0];
    fcntl(output, F_SETFL, O_NONBLOCK);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, prints[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, prints[1], STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&files, talk[1], worker_socket);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    // In a group of its own, it cannot be hit by a Ctrl-C before it has begun to ignore that.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    program.emplace_back(worker_command_name);
    std::vector<char*> arguments(program.size() + 1);
    std::ranges::transform(program, arguments.begin(),
                           [](std::string& word) { return word.data(); });
    const int error =
        posix_spawn(&id, arguments[0], &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    close(talk[1]);
    close(prints[1]);
    check(error);
}

int Processes::Child::stop() {
    int status = 0;
    kill(id, SIGKILL);
    waitpid(id, &status, 0);
    read_output();
    close(socket);
    close(output);
    id = 0;
    return status;
}

void Processes::Child::read_output() {
    std::array<char, 1 << 16> block{};
    if (const ssize_t count = read(output, block.data(), block.size()); count > 0) {
        last_words.append(block.data(), count);
        last_words.erase(0, last_words.size() - std::min(last_words.size(), max_last_words));
    }
}

Message Processes::Child::collect() {
    busy = false;
    if (Message answer; receive_message(socket, answer)) {
        // A plugin that has failed may have damaged the process.
        if (answer.head.contains("error")) {
            stop();
        }
        return answer;
    }
    const int status = stop();
    // The limit on CPU time counts the worker's earlier runs too, so it is no fault of this one's.
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU) {
        return {{{"interrupted", true}}, {}};
    }
    return Message::loss(cause_of_death(status, last_words));
}

Processes::~Processes() {
    for (Child& child : children_) {
        if (child.id != 0) {
            child.stop();
        }
    }
}

void Processes::hand(std::size_t worker, const Message& job) {
    Child& child = children_[worker];
    if (child.id != 0 && !send_message(child.socket, job)) {
        child.stop();  // It died while idle, which is no fault of this job's.
    }
    if (child.id == 0) {
        child.start(program_);
        send_message(child.socket, job);
    }
    child.busy = true;
    child.last_words.clear();
}

std::optional<WorkerPool::Answer> Processes::wait(std::chrono::milliseconds patience) {
    std::vector<pollfd> watched;
    for (const Child& child : children_) {
        watched.push_back({child.busy ? child.socket : -1, POLLIN, 0});
        watched.push_back({child.busy ? child.output : -1, POLLIN, 0});
    }
    poll(watched.data(), watched.size(), static_cast<int>(patience.count()));
    for (std::size_t turn = 0; turn < size(); ++turn) {
        const std::size_t worker = (first_served_ + turn) % size();
        if (watched[2 * worker + 1].revents != 0) {
            children_[worker].read_output();
        }
        if (watched[2 * worker].revents != 0) {
            first_served_ = worker + 1;
            return Answer{worker, children_[worker].collect()};
        }
    }
    return std::nullopt;
}

void become_worker() {
    int type = 0;
    socklen_t size = sizeof type;
    if (getsockopt(worker_socket, SOL_SOCKET, SO_TYPE, &type, &size) != 0) {
        throw BadInput("only 'experiment' and 'plugins check' start workers");
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const int number : interrupt_signals) {
        std::signal(number, number == SIGXCPU ? SIG_DFL : SIG_IGN);
    }
    // A parent that died before the tie was made has left a job that nobody waits for.
    if (pollfd parent{worker_socket, POLLRDHUP, 0}; poll(&parent, 1, 0) > 0) {
        _exit(0);
    }
}

void serve(const std::function<Message(const Json& head)>& carry_out) {
    // Not before: a library that crashes while it loads makes the program start again.
    fcntl(worker_socket, F_SETFD, FD_CLOEXEC);
    for (Message job; receive_message(worker_socket, job);) {
        Message answer;
        try {
            answer = carry_out(job.head);
        } catch (const BadInput& bad) {
            answer.head = {{"error", bad.what()}, {"bad_input", true}};
        } catch (const std::bad_alloc&) {
            answer.head = {{"error", "out of memory"}};
        } catch (const std::exception& fault) {
            answer.head = {{"error", fault.what()}};
        }
        send_message(worker_socket, answer);
    }
}

}  // namespace journeyman
