"""What each operation takes and gives."""

from typing import Any, NamedTuple

from pydantic import BaseModel

from polyseme.schema import requests, results


class Operation(NamedTuple):
    request: type[BaseModel] | None
    result: Any


OPERATIONS = {
    "token_vector": Operation(requests.TokenVectorRequest, results.Answer[results.TokenVector]),
    "cluster": Operation(requests.ClusterRequest, results.Clustering),
    "disambiguate": Operation(requests.DisambiguateRequest, results.Answer[results.Disambiguation]),
    "train": Operation(requests.TrainRequest, results.ModelCard),
    "add_instances": Operation(requests.LabelledRequest, results.Addition),
    "instances": Operation(None, results.LabelledInstances),
    "model": Operation(None, results.ModelCard),
    "models": Operation(None, results.Models),
    "delete_model": Operation(None, None),
    "similarity": Operation(requests.SimilarityRequest, results.Answer[results.Similarity]),
    "substitutes": Operation(requests.SubstitutesRequest, results.Answer[results.Substitutes]),
    "find": Operation(requests.InstancesRequest, results.Answer[results.Row]),
    "read_file": Operation(requests.ReadFileRequest, results.FileRecords),
    "thesaurus": Operation(requests.ThesaurusRequest, results.Thesaurus),
    "senses": Operation(requests.SensesRequest, results.SenseRanking),
    "domain": Operation(requests.DomainRequest, results.Domains),
    "preferences": Operation(requests.PreferencesRequest, results.Preferences),
    "compositionality": Operation(requests.CompositionalityRequest, results.Answer[results.Phrase]),
    "put_dictionary": Operation(requests.DictionaryRequest, results.DictionaryCard),
    "dictionary": Operation(None, results.Dictionary),
    "dictionaries": Operation(None, results.Dictionaries),
    "delete_dictionary": Operation(None, None),
    "info": Operation(None, results.Info),
}
