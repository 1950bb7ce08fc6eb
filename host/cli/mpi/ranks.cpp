#include "mpi/ranks.hpp"

#include <mpi.h>

#include <algorithm>
#include <array>
#include <thread>

#include "workers/processes.hpp"

namespace journeyman {
namespace {

using namespace std::chrono_literals;

enum Tag : int { work, farewell, part };
// MPI counts bytes in an int.
constexpr std::size_t part_bytes = 64 << 20;
constexpr int coordinator = 0;

struct Letter {
    Message open() { return {Message::decode_head(head), std::move(body)}; }

    int rank = 0;
    int tag = work;
    std::string head;
    std::string body;
};

// The sizes of the head and the body come first, and then each of those in parts.
using Sizes = std::array<std::uint64_t, 2>;

template <class Transfer>
void in_parts(std::size_t size, Transfer transfer) {
    for (std::size_t done = 0; done < size; done += part_bytes) {
        transfer(done, static_cast<int>(std::min(size - done, part_bytes)));
    }
}

void send(int rank, Tag tag, std::string_view head = {}, std::string_view body = {}) {
    const Sizes sizes{head.size(), body.size()};
    MPI_Send(sizes.data(), sizes.size(), MPI_UINT64_T, rank, tag, MPI_COMM_WORLD);
    for (const std::string_view bytes : {head, body}) {
        in_parts(bytes.size(), [&](std::size_t from, int count) {
            MPI_Send(bytes.data() + from, count, MPI_BYTE, rank, part, MPI_COMM_WORLD);
        });
    }
}

void send_work(int rank, const Message& message) {
    send(rank, work, message.encode_head(), message.body);
}

std::string receive_parts(int rank, std::size_t size) {
    std::string bytes(size, '\0');
    in_parts(size, [&](std::size_t from, int count) {
        MPI_Recv(bytes.data() + from, count, MPI_BYTE, rank, part, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
    });
    return bytes;
}

// MPI's own waiting spins, and would take a core from the searches.
std::optional<Letter> receive(std::chrono::microseconds patience) {
    const auto end = std::chrono::steady_clock::now() + patience;
    for (auto pause = 50us;; pause = std::min<std::chrono::microseconds>(2 * pause, 1ms)) {
        int arrived = 0;
        MPI_Status status;
        // Open MPI looks for a match before it takes in what has come, so one probe may miss that.
        for (int probe = 0; probe < 2 && arrived == 0; ++probe) {
            MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
        }
        if (arrived != 0) {
            Letter letter{status.MPI_SOURCE, status.MPI_TAG, {}, {}};
            Sizes sizes{};
            MPI_Recv(sizes.data(), sizes.size(), MPI_UINT64_T, letter.rank, letter.tag,
                     MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            letter.head = receive_parts(letter.rank, sizes[0]);
            letter.body = receive_parts(letter.rank, sizes[1]);
            return letter;
        }
        if (std::chrono::steady_clock::now() >= end) {
            return std::nullopt;
        }
        std::this_thread::sleep_for(pause);
    }
}

}  // namespace

Ranks::Ranks(std::size_t count) : cores_(count) {
    for (std::size_t heard = 0; heard < count;) {
        if (std::optional<Letter> letter = receive(1s)) {
            letter->open().head.get_to(cores_[letter->rank - 1]);
            ++heard;
        }
    }
}

// A rank may be in the middle of sending an answer, which has to be taken off its hands.
Ranks::~Ranks() {
    for (std::size_t worker = 0; worker < size(); ++worker) {
        send(static_cast<int>(worker) + 1, farewell);
    }
    for (std::size_t gone = 0; gone < size();) {
        const std::optional<Letter> letter = receive(1s);
        gone += letter && letter->tag == farewell ? 1 : 0;
    }
}

void Ranks::hand(std::size_t worker, const Message& job) {
    send_work(static_cast<int>(worker) + 1, job);
}

std::optional<WorkerPool::Answer> Ranks::wait(std::chrono::milliseconds patience) {
    std::optional<Letter> letter = receive(patience);
    if (!letter) {
        return std::nullopt;
    }
    return Answer{static_cast<std::size_t>(letter->rank) - 1, letter->open()};
}

void relay_jobs(const std::string& program) {
    Processes process({program}, 1);
    send_work(coordinator, {process.cores_of(0), {}});
    for (bool busy = false;;) {
        if (std::optional<Letter> letter = receive(busy ? 0s : 1s)) {
            if (letter->tag == farewell) {
                send(coordinator, farewell);
                return;
            }
            process.hand(0, letter->open());
            busy = true;
        }
        if (const auto answer = busy ? process.wait(100ms) : std::nullopt) {
            send_work(coordinator, answer->message);
            busy = false;
        }
    }
}

}  // namespace journeyman
