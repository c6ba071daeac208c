#include "importers/git/BlobReader.h"

#include "importers/git/Handles.h"
#include "model/base/Limits.h"

namespace benchtrail {

BlobReader::BlobReader(const Repository &repository)
    : m_gitFolder(git_repository_path(repository.handle()))
{
}

std::unique_ptr<Repository> BlobReader::borrow()
{
    const std::scoped_lock lock(m_mutex);
    if (m_idle.empty())
        return std::make_unique<Repository>(m_gitFolder);
    std::unique_ptr<Repository> repository = std::move(m_idle.back());
    m_idle.pop_back();
    return repository;
}

void BlobReader::giveBack(std::unique_ptr<Repository> repository)
{
    const std::scoped_lock lock(m_mutex);
    m_idle.push_back(std::move(repository));
}

std::optional<std::string> BlobReader::read(const std::string &hash, std::string_view name)
{
    std::unique_ptr<Repository> repository = borrow();
    checkFileSize(name, repository->blobSize(hash));
    std::optional<std::string> bytes = repository->blob(hash);
    giveBack(std::move(repository));
    return bytes;
}

std::optional<std::string> BlobReader::readAt(const std::string &commit, const std::string &path)
{
    std::unique_ptr<Repository> repository = borrow();
    const std::optional<Repository::Entry> entry = repository->entry(commit, path);
    giveBack(std::move(repository));
    return entry && entry->type == Repository::Entry::Type::File ? read(entry->hash, path)
                                                                 : std::nullopt;
}

} // namespace benchtrail
