// A thin layer over SQLite. Every failure throws BadInput that names the file.
#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace journeyman {

class Statement;
class WriteAheadLog;

// Binds as a BLOB.
struct Bytes {
    std::string_view content;
};

// For one thread at a time.
class Database {
public:
    Database(const std::string& path, bool create);
    // A private file that vanishes when it is closed.
    static Database temporary() { return {"", true}; }
    // Opens a file, which may be another user's or read-only, and leaves nothing beside it.
    static Database for_reading(const std::string& path);
    // A database in memory, empty or a copy of an `image()`.
    static Database in_memory(std::string_view image = {});
    // Reads an `image()` where it lies, so the image must outlive it.
    static Database view_of(std::string_view image);
    std::string image();

    // Puts the file in WAL mode, and makes checkpoints until this is destroyed.
    void use_write_ahead_log();

    const std::string& path() const { return path_; }

    // From now on all reads see one state of the database, whoever writes to it.
    void begin_reading() { execute("BEGIN"); }

    void execute(const std::string& script);
    // The same, for a script that SQLite may refuse as busy without waiting for its turn.
    void execute_patiently(const std::string& script);
    // The same, for a script whose failure does no harm.
    void attempt(const char* script) noexcept;
    Statement prepare(std::string_view sql);
    // These three bind their arguments to the statement's parameters, in order.
    template <class... Values>
    Statement query(std::string_view sql, const Values&... values);
    template <class... Values>
    void run(std::string_view sql, const Values&... values);
    template <class... Values>
    std::int64_t integer(std::string_view sql, const Values&... values);

private:
    friend class Statement;
    friend class Transaction;

    Database(std::string path, const std::string& uri, int flags);

    static Database over(const char* bytes, std::size_t size, std::size_t room, unsigned flags);
    void copy_from(Database& source);
    bool is_in_wal_mode() const;
    void check(int status) const;
    void check_unchanged() const;

    std::string path_;
    // Of a file that is read without locks, when it was opened.
    std::optional<std::filesystem::file_time_type> last_written_;
    std::shared_ptr<WriteAheadLog> log_;  // It must be the last connection to close.
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

// Lives no longer than its database.
class Statement {
public:
    enum class Type { null, integer, real, text };

    // Binds the next parameters. NaN and an empty optional become NULL.
    template <class... Values>
    Statement& bind(const Values&... values) {
        (bind_next(values), ...);
        return *this;
    }
    // Binds the next parameters to the other's current row, from the column `first` on.
    Statement& bind_row(const Statement& other, int first);
    // Moves to the next row. After the last, the statement can be bound and run again.
    bool next();
    void run();

    int columns() const;
    std::string name(int column) const;
    Type type(int column) const;
    std::int64_t integer(int column) const;
    double real(int column) const;  // NaN for NULL.
    std::string text(int column) const;

private:
    friend class Database;

    Statement(Database& database, sqlite3_stmt* handle);

    void bind_next(std::nullopt_t);
    void bind_next(double value);
    void bind_next(std::string_view value);
    void bind_next(Bytes value);
    void bind_integer(std::int64_t value);
    void bind_next(std::integral auto value) { bind_integer(static_cast<std::int64_t>(value)); }
    template <class Value>
    void bind_next(const std::optional<Value>& value) {
        value ? bind_next(*value) : bind_next(std::nullopt);
    }

    Database* database_;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
    int bound_ = 0;
};

// Takes the write lock at once, and rolls back unless committed.
class Transaction {
public:
    explicit Transaction(Database& database);
    ~Transaction();
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;

    void commit();

private:
    Database& database_;
};

template <class... Values>
Statement Database::query(std::string_view sql, const Values&... values) {
    Statement statement = prepare(sql);
    statement.bind(values...);
    return statement;
}

template <class... Values>
void Database::run(std::string_view sql, const Values&... values) {
    query(sql, values...).run();
}

template <class... Values>
std::int64_t Database::integer(std::string_view sql, const Values&... values) {
    Statement statement = query(sql, values...);
    return statement.next() ? statement.integer(0) : 0;
}

}  // namespace journeyman
