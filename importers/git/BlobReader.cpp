#include "importers/git/BlobReader.h"

#include "importers/git/Handles.h"
#include "model/Limits.h"

namespace benchtrail {

BlobReader::BlobReader(const Repository &repository)
    : m_gitFolder(git_repository_path(repository.handle()))
{
}

std::optional<std::string> BlobReader::read(const std::string &hash, std::string_view name)
{
    std::unique_ptr<Repository> repository;
    {
        const std::scoped_lock lock(m_mutex);
        repository =
            m_idle.empty() ? std::make_unique<Repository>(m_gitFolder) : std::move(m_idle.back());
        m_idle.resize(m_idle.size() - (m_idle.empty() ? 0 : 1));
    }
    checkFileSize(name, repository->blobSize(hash));
    std::optional<std::string> bytes = repository->blob(hash);
    const std::scoped_lock lock(m_mutex);
    m_idle.push_back(std::move(repository));
    return bytes;
}

} // namespace benchtrail
