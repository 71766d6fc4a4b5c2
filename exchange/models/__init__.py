from exchange.models.archives import ArchiveUpload
from exchange.models.replaced_results import ReplacedResult
from exchange.models.uploads import Upload

__all__ = ["ArchiveUpload", "ReplacedResult", "Upload"]
