# Generated from schemas/ by `python -m tools.generate`. Do not edit.

from __future__ import annotations

from dataclasses import InitVar
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from aw_contract.models.base import ContractModel
from aw_contract.models.callers import Caller, payload_caller, record_caller
from aw_contract.models.mapping import MappingModel
from aw_contract.models.missing import MISSING, Maybe


class FallbackFailure(ContractModel):
    """
    One failed attempt.
    """

    provider: Maybe[str] = MISSING
    """
    The adapter tried.
    """
    model: Maybe[str] = MISSING
    """
    The model tried.
    """
    reason: Maybe[str] = MISSING
    """
    Why it was dropped.
    """
    status: Maybe[int] = MISSING
    """
    Its HTTP status.
    """


class ModelFallback(ContractModel):
    """
    Why another model than the requested one served a call.
    """

    requested_model: Maybe[str] = MISSING
    """
    The model asked for, after aliases.
    """
    requested_provider: Maybe[str] = MISSING
    """
    The listener on which it was asked for.
    """
    model: Maybe[str] = MISSING
    """
    The model that served the call.
    """
    provider: Maybe[str] = MISSING
    """
    The adapter that served the call.
    """
    from_model: Maybe[str] = MISSING
    """
    The model of the last failed attempt.
    """
    from_provider: Maybe[str] = MISSING
    """
    The adapter of the last failed attempt.
    """
    attempt: Maybe[int] = MISSING
    """
    Which fallback succeeded.
    """
    reason: Maybe[str] = MISSING
    """
    Why the last attempt was dropped. Known values: `upstream_5xx`, `upstream_timeout`, `upstream_connection_error`, `model_not_supported`.
    """
    status: Maybe[int] = MISSING
    """
    The last failed attempt's HTTP status, if it got one.
    """
    failures: Maybe[list[FallbackFailure]] = MISSING
    """
    Every failed attempt, in order.
    """


class PricingEstimate(ContractModel):
    """
    The grounds of an estimated price.
    """

    basis: Maybe[str] = MISSING
    """
    What the estimate rests on.
    """
    donorCount: Maybe[int] = MISSING
    """
    How many known prices went into it.
    """


class Quota(ContractModel):
    """
    One quota's snapshot.
    """

    ent: Maybe[str] = MISSING
    """
    The entitlement; -1 is unlimited.
    """
    ov: Maybe[str] = MISSING
    """
    The overage used.
    """
    ovPerm: Maybe[str] = MISSING
    """
    Whether overage is allowed.
    """
    rem: Maybe[str] = MISSING
    """
    The percentage left.
    """
    rst: Maybe[str] = MISSING
    """
    The date on which it resets.
    """


class Steering(ContractModel):
    """
    A budget notice added to a request.
    """

    type: Literal["timeout", "ai_credit", "token"]
    """
    The budget that is running out.
    """
    threshold: int
    """
    The percentage of it that was used.
    """


class SteeringDelivery(ContractModel):
    """
    One notice delivered to one conversation.
    """

    type: Literal["ai_credit", "timeout"]
    """
    The budget that is running out.
    """
    trigger: Maybe[Literal["threshold", "little_left"]] = MISSING
    """
    Why the notice was sent. A session always has it.
    """
    threshold: int | None
    """
    The percentage used; null exactly when the trigger is little_left.
    """
    conversation: str | None
    """
    The conversation that got it, if known.
    """
    first: bool
    """
    Whether no conversation of the run had this notice before.
    """


class AdmissionPayload(ContractModel):
    """
    An admission service's decision.
    """

    status: str
    """
    The decision. Known values: `admitted`, `ignored`, `skipped`.
    """
    maxAiCredits: Maybe[int] = MISSING
    """
    The agent's budget.
    """
    threatDetectionMaxAiCredits: Maybe[int] = MISSING
    """
    Detection's budget.
    """
    evalsMaxAiCredits: Maybe[int] = MISSING
    """
    The evals' budget.
    """


class AgentExecutionPayload(ContractModel):
    """
    The errors of the agent's execution.
    """

    categories: list[str]
    """
    Their categories.
    """
    errorTypes: list[str]
    """
    Their types.
    """
    errorCodes: list[str | int]
    """
    Their codes.
    """
    exitCode: Maybe[int] = MISSING
    """
    The engine's exit status.
    """


class Attempt(ContractModel):
    """
    One attempt to run the engine.
    """

    attempt: int
    """
    Its number.
    """
    exitCode: int | None
    """
    Its exit status, if it has one.
    """
    failureClasses: list[str]
    """
    The kinds of failure seen.
    """
    attemptId: Maybe[str] = MISSING
    """
    Its id.
    """
    startupAttemptId: Maybe[str] = MISSING
    """
    The start-up attempt that it belongs to.
    """
    reason: Maybe[str] = MISSING
    """
    Why it was made.
    """
    startedAt: Maybe[int] = MISSING
    """
    When it began.
    """
    backoffMs: Maybe[int] = MISSING
    """
    Milliseconds waited before it.
    """
    finishedAt: Maybe[int | None] = MISSING
    """
    When it ended.
    """
    strategy: Maybe[str] = MISSING
    """
    How it follows the one before. Known values: `restart`, `resume`.
    """
    outcome: Maybe[str] = MISSING
    """
    How it ended. Known values: `running`, `success`, `failure`, `cancelled`, `interrupted`.
    """


class BackgroundTask(ContractModel):
    """
    A background task.
    """

    taskId: Maybe[str] = MISSING
    """
    The task.
    """
    toolCallId: Maybe[str] = MISSING
    """
    The call that started it.
    """
    taskType: Maybe[str] = MISSING
    """
    Its kind.
    """
    workflowName: Maybe[str] = MISSING
    """
    Its workflow.
    """
    status: Maybe[str] = MISSING
    """
    Its state.
    """
    sessionId: Maybe[str] = MISSING
    """
    The engine's session.
    """
    parentToolUseId: Maybe[str | None] = MISSING
    """
    The tool use that it runs under.
    """


class BaselineEstimatePayload(ContractModel):
    """
    What the main agent would have cost on another model. Not spend.
    """

    estimated: bool
    """
    Marks the figure as hypothetical.
    """
    baselineModel: Maybe[str] = MISSING
    """
    The other model.
    """
    aic: Maybe[int | float] = MISSING
    """
    The hypothetical credits.
    """
    mainRequests: int
    """
    The main agent's requests.
    """
    pricedRequests: int
    """
    Those that could be priced.
    """
    unpricedRequests: int
    """
    Those that could not.
    """
    unattributedRequests: int
    """
    Requests with no known caller.
    """
    complete: bool
    """
    Whether the estimate covers everything.
    """


class CollectedSource(ContractModel):
    """
    One source file, or one attempt's part of it.
    """

    component: str
    """
    Its events' component.
    """
    phase: str
    """
    Its events' phase.
    """
    path: str
    """
    Its path from the run's root.
    """
    events: int
    """
    How many events it gave.
    """
    timestampUnit: Maybe[str] = MISSING
    """
    The unit of its numeric timestamps. Known values: `seconds`, `milliseconds`, `nanoseconds`.
    """
    attemptId: Maybe[str] = MISSING
    """
    The attempt that it belongs to, such as `harness:2`.
    """
    startupAttemptId: Maybe[str] = MISSING
    """
    The start-up attempt that it belongs to.
    """


class CollectionPayload(ContractModel):
    """
    What the collector read.
    """

    sources: list[CollectedSource]
    """
    Each source that existed, empty ones too. A retried run may list one once for each attempt.
    """
    warnings: int
    """
    Warnings of the collector and its sources.
    """
    untimedEvents: int
    """
    Source events without a usable timestamp.
    """
    absentComponents: list[str]
    """
    Components for which nothing was found.
    """


class CollectionWarningPayload(ContractModel):
    """
    The collector could not use something.
    """

    code: str
    """
    The cause. Known values: `malformed_json`, `malformed_jsonl`, `non_object_record`, `symlink_not_read`, `directory_depth_limit`, `non_canonical_agent_event`, `native_session_unusable`, `unrecognized_engine_log`, `unattributed_run_result`, `malformed_otlp`, `unrecognized_otlp`, `malformed_agy_event`, `malformed_cursor_event`, `invalid_plugin_installation`, `invalid_skill_inventory`, `invalid_model_inventory`, `invalid_model_endpoint_mismatch`, `invalid_model_resolution`, `invalid_model_config`, `invalid_admission_metadata`, `invalid_job_results`, `invalid_job_result`, `invalid_safe_job_results`, `invalid_safe_job_names`, `invalid_safe_job_status`, `invalid_safe_job_url`, `invalid_durable_session`, `invalid_harness_retry`, `invalid_write_decision_inventory`, `invalid_pending_manifest`, `invalid_usage`.
    """
    path: Maybe[str] = MISSING
    """
    The source file.
    """
    line: Maybe[int] = MISSING
    """
    The line in it.
    """
    field: Maybe[Any] = MISSING
    """
    The field that was at fault.
    """


class DailyCreditsPayload(ContractModel):
    """
    The check of the daily budget.
    """

    status: str
    """
    The result. Known values: `disabled`, `skipped`, `under_budget`, `exceeded`, `structural_error`, `transient_error`, `quota_blocked`.
    """
    exceeded: Maybe[bool] = MISSING
    """
    Whether the budget is spent.
    """
    total: Maybe[int | float] = MISSING
    """
    Credits used.
    """
    estimated: Maybe[int | float] = MISSING
    """
    Credits estimated.
    """
    threshold: Maybe[int | float] = MISSING
    """
    The budget.
    """


class DetectionResultPayload(ContractModel):
    """
    Threat detection's verdict.
    """

    jobResult: Maybe[str] = MISSING
    """
    How the job ended.
    """
    conclusion: Maybe[str] = MISSING
    """
    The verdict.
    """
    reason: Maybe[str] = MISSING
    """
    The grounds for it.
    """
    promptInjection: Maybe[bool] = MISSING
    """
    Whether prompt injection was found.
    """
    secretLeak: Maybe[bool] = MISSING
    """
    Whether a leaked secret was found.
    """
    maliciousPatch: Maybe[bool] = MISSING
    """
    Whether a malicious patch was found.
    """


class DurableStatePayload(ContractModel):
    """
    An engine's state was restored or stored.
    """

    status: Maybe[Any] = MISSING
    """
    The outcome.
    """
    engine: Maybe[Any] = MISSING
    """
    The engine.
    """
    storage: Maybe[Any] = MISSING
    """
    Where the state is kept.
    """
    runId: Maybe[Any] = MISSING
    """
    The Actions run.
    """
    runAttempt: Maybe[Any] = MISSING
    """
    The run's attempt.
    """
    parentRunId: Maybe[Any] = MISSING
    """
    The run that the state came from.
    """
    artifactId: Maybe[Any] = MISSING
    """
    The artifact that was restored.
    """
    sessionId: Maybe[Any] = MISSING
    """
    The engine's session that was stored.
    """


class EarlyRecordFields(ContractModel):
    """
    The earliest collector left the proxy's record as the payload. These are the other keys that a record had then. Projection writes none of them.
    """

    field_schema: Annotated[Maybe[str], Field(alias="_schema")] = MISSING
    """
    The AWF release that wrote the record, not a format version. Absent up to v0.25.20. Deprecated.
    """
    timestamp: Maybe[str] = MISSING
    """
    When the response ended. Deprecated.
    """
    event: Maybe[str] = MISSING
    """
    What the line is. Absent before v0.25.55. Deprecated.
    """
    request_id: Maybe[str] = MISSING
    """
    The request's id. A client may choose it, so it can repeat. Deprecated.
    """
    streaming: Maybe[bool] = MISSING
    """
    Whether the response was an event stream or a WebSocket. Deprecated.
    """
    input_tokens: Maybe[int] = MISSING
    """
    Prompt tokens. Whether they include the cache counts varies by request. Deprecated.
    """
    output_tokens: Maybe[int] = MISSING
    """
    Generated tokens. Deprecated.
    """
    cache_read_tokens: Maybe[int] = MISSING
    """
    Prompt tokens read from the provider's cache. Deprecated.
    """
    cache_write_tokens: Maybe[int] = MISSING
    """
    Prompt tokens written to the provider's cache. Deprecated.
    """
    reasoning_tokens: Maybe[int] = MISSING
    """
    Tokens spent on reasoning. Deprecated.
    """
    duration_ms: Maybe[int | float] = MISSING
    """
    Milliseconds from the request's start to the response's end. Deprecated.
    """
    response_bytes: Maybe[int] = MISSING
    """
    The size of the response. Deprecated.
    """
    x_initiator: Maybe[str] = MISSING
    """
    The `X-Initiator` header, usually `agent` or `user`. It does not tell main from sub-agent. Deprecated.
    """
    billing: Maybe[dict[str, Any]] = MISSING
    """
    Quota and rate-limit headers of the response. Deprecated.
    """
    requested_endpoint: Maybe[str] = MISSING
    """
    The wire API that the client called, when the proxy translated it. Deprecated.
    """
    upstream_endpoint: Maybe[str] = MISSING
    """
    The wire API that the proxy called in its place. Deprecated.
    """
    model_fallback: Maybe[dict[str, Any]] = MISSING
    """
    Present when a fallback model served the call. Deprecated.
    """
    ai_credits_this_response: Maybe[int | float] = MISSING
    """
    What this call cost. Absent means unpriced, not free. Deprecated.
    """
    ai_credits_total: Maybe[int | float] = MISSING
    """
    The proxy process's running total, this call included. Deprecated.
    """
    ai_credits_pricing_source: Maybe[str] = MISSING
    """
    Where the price came from, such as `curated`. Deprecated.
    """
    ai_credits_pricing_tier: Maybe[str] = MISSING
    """
    The price tier, such as `default` or `long_context`. Deprecated.
    """
    ai_credits_pricing_observed_at: Maybe[str] = MISSING
    """
    When the price was fetched. Deprecated.
    """
    ai_credits_pricing_api_version: Maybe[str] = MISSING
    """
    The version of the price source. Deprecated.
    """
    ai_credits_pricing_discount_percent: Maybe[int | float] = MISSING
    """
    A promotion's discount. Deprecated.
    """
    ai_credits_accounting_policy: Maybe[str] = MISSING
    """
    How the price was chosen, such as `concrete_model`. Deprecated.
    """
    ai_credits_fallback_pricing_used: Maybe[bool] = MISSING
    """
    Whether the price is a stand-in. Deprecated.
    """
    ai_credits_dynamic_selector: Maybe[str] = MISSING
    """
    The selector that picked the model, such as `auto`. Deprecated.
    """
    ai_credits_pricing_catalog_id: Maybe[str] = MISSING
    """
    The price catalogue. Deprecated.
    """
    ai_credits_pricing_catalog_version: Maybe[str] = MISSING
    """
    The price catalogue's revision. Deprecated.
    """
    effective_tokens_this_response: Maybe[int | float] = MISSING
    """
    This call's weighted tokens. Deprecated.
    """
    effective_tokens_total: Maybe[int | float] = MISSING
    """
    The running total of weighted tokens. Deprecated.
    """
    model_multiplier: Maybe[int | float] = MISSING
    """
    The model's weight in effective tokens. Deprecated.
    """
    if TYPE_CHECKING:
        _alias_of_field_schema: InitVar[Maybe[str]] = Field(default=MISSING, alias="_schema")


class EndpointMismatchPayload(ContractModel):
    """
    A model does not speak the wire API in use.
    """

    category: str
    """
    The failure's category. Known values: `model_endpoint_mismatch`.
    """
    phase: str
    """
    When it was found. Known values: `startup`, `runtime`.
    """
    configured_model: str
    """
    The name in the workflow.
    """
    resolved_model: str
    """
    The model found.
    """
    wire_api: str
    """
    The wire API in use.
    """
    wire_api_source: str
    """
    What chose that API.
    """
    detail: str
    """
    What is wrong.
    """
    fix: str
    """
    What to do.
    """
    supported_endpoints: list[str]
    """
    The model's wire APIs.
    """
    model: Maybe[str] = MISSING
    """
    The model in the failed request.
    """
    endpoint: Maybe[str] = MISSING
    """
    The endpoint of the failed request.
    """


class EngineContext(ContractModel):
    """
    Ties an engine's event to a session and an agent.
    """

    sessionId: Maybe[str | None] = MISSING
    """
    The engine's session.
    """
    agentId: Maybe[str | None] = MISSING
    """
    The sub-agent invocation.
    """
    parentToolUseId: Maybe[str | None] = MISSING
    """
    The tool use that started the sub-agent.
    """
    parentToolCallId: Maybe[str | None] = MISSING
    """
    The tool call that started the sub-agent.
    """


class EngineNoticePayload(MappingModel):
    """
    An engine's own notice, copied whole. Its fields are unconfirmed.
    """


class EnginePayload(ContractModel):
    """
    An engine's own payload, copied whole.
    """


class EngineRetryPayload(EngineContext):
    """
    The engine retried a request.
    """

    attempt: int
    """
    The attempt's number.
    """
    maxRetries: Maybe[int] = MISSING
    """
    The most that it will make.
    """
    backoffMs: Maybe[int] = MISSING
    """
    Milliseconds waited.
    """
    sourceEngine: Maybe[Any] = MISSING
    """
    The engine.
    """
    sourceType: Maybe[Any] = MISSING
    """
    The engine's own type for this event.
    """
    errors: Maybe[Any] = MISSING
    """
    The errors that led to it.
    """


class Episode(MappingModel):
    """
    A run's place in a chain of runs that start each other.
    """

    episodeId: Maybe[Any] = MISSING
    """
    The chain.
    """
    hopId: Maybe[Any] = MISSING
    """
    This run's step in it.
    """
    parentHopId: Maybe[Any] = MISSING
    """
    The step before.
    """
    originEvent: Maybe[Any] = MISSING
    """
    The event that started the chain.
    """
    rootRepo: Maybe[Any] = MISSING
    """
    The repository of its first run.
    """
    rootWorkflowId: Maybe[Any] = MISSING
    """
    That run's workflow.
    """
    rootRunId: Maybe[Any] = MISSING
    """
    That run.
    """
    parentRepo: Maybe[Any] = MISSING
    """
    The repository of the run that started this one.
    """
    parentRunId: Maybe[Any] = MISSING
    """
    That run.
    """
    parentRunAttempt: Maybe[Any] = MISSING
    """
    Its attempt.
    """
    parentWorkflowId: Maybe[Any] = MISSING
    """
    Its workflow.
    """
    parentWorkflowCallId: Maybe[Any] = MISSING
    """
    Its call of that workflow.
    """
    parentEventType: Maybe[Any] = MISSING
    """
    The event that started it.
    """


class EvalResultPayload(ContractModel):
    """
    The answer to one eval question.
    """

    id: Maybe[Any] = MISSING
    """
    The question.
    """
    answer: Maybe[Any] = MISSING
    """
    The answer.
    """
    model: Maybe[Any] = MISSING
    """
    The model that answered.
    """
    error: Maybe[Any] = MISSING
    """
    Why there is no answer.
    """
    runId: Maybe[Any] = MISSING
    """
    The Actions run.
    """
    assignments: Maybe[Any] = MISSING
    """
    The variant of each experiment, by name.
    """


class ExecutionResultPayload(ContractModel):
    """
    How an execution step ended. It is usually empty, whether or not the engine started.
    """

    outcome: Maybe[Any] = MISSING
    """
    The step's outcome.
    """
    conclusion: Maybe[Any] = MISSING
    """
    The step's conclusion.
    """
    exitCode: Maybe[Any] = MISSING
    """
    Its exit status.
    """
    durationMs: Maybe[Any] = MISSING
    """
    Milliseconds that it ran.
    """
    startedAt: Maybe[Any] = MISSING
    """
    When it began.
    """
    finishedAt: Maybe[Any] = MISSING
    """
    When it ended.
    """


class ExperimentAssignmentPayload(ContractModel):
    """
    This run's variants.
    """

    assignments: Any
    """
    The variant of each experiment, by name.
    """


class ExperimentStatePayload(ContractModel):
    """
    The experiments' counters.
    """

    counts: Maybe[Any] = MISSING
    """
    How often each variant has run.
    """
    runId: Maybe[Any] = MISSING
    """
    The Actions run.
    """
    assignments: Maybe[Any] = MISSING
    """
    The variant of each experiment, by name.
    """


class FirewallEventPayload(ContractModel):
    """
    A firewall log line of no other type, such as a span or a line of the token tracker. Its values are copied unchecked.
    """

    event: Maybe[Any] = MISSING
    """
    The line's own kind.
    """
    level: Maybe[Any] = MISSING
    """
    Its log level.
    """
    status: Maybe[Any] = MISSING
    """
    An HTTP status, a word, or a span's status: an object with `code` (1 fine, 2 error) and perhaps `message`.
    """
    message: Maybe[Any] = MISSING
    """
    Its text.
    """
    reason: Maybe[Any] = MISSING
    """
    Why it happened.
    """
    requestId: Maybe[Any] = MISSING
    """
    The request that it concerns.
    """


class FirewallSteeringPayload(FirewallEventPayload):
    """
    A budget notice.
    """

    threshold: Maybe[Any] = MISSING
    """
    The percentage used; null for little_left.
    """
    trigger: Maybe[Any] = MISSING
    """
    Why the notice was sent.
    """
    conversation: Maybe[Any] = MISSING
    """
    The conversation that got it.
    """


class GateCounts(ContractModel):
    """
    Items by decision.
    """

    apply: Maybe[int] = MISSING
    """
    Items applied.
    """
    hold: Maybe[int] = MISSING
    """
    Items held.
    """
    review: Maybe[int] = MISSING
    """
    Items sent to review.
    """
    stage: Maybe[int] = MISSING
    """
    Items previewed.
    """
    drop: Maybe[int] = MISSING
    """
    Items dropped.
    """


class GateItem(ContractModel):
    """
    One gated item.
    """

    output_id: str
    """
    The item.
    """
    gate_decision: str
    """
    The decision. Known values: `apply`, `hold`, `review`, `stage`, `drop`.
    """
    decision_reason: Maybe[str] = MISSING
    """
    The grounds for it.
    """
    item_sha256: Maybe[str] = MISSING
    """
    The item's hash.
    """


class GateItemDecisionPayload(ContractModel):
    """
    The write gate's decision on one item.
    """

    output_id: Maybe[str] = MISSING
    """
    The item.
    """
    gate_decision: Maybe[str] = MISSING
    """
    The decision. Known values: `apply`, `hold`, `review`, `stage`, `drop`.
    """
    decision_reason: Maybe[str | None] = MISSING
    """
    The grounds for it.
    """
    item_sha256: Maybe[str | None] = MISSING
    """
    The item's hash.
    """


class GradeFields(ContractModel):
    """
    What is said of a grader and of what it found.
    """

    id: Maybe[Any] = MISSING
    """
    The grader.
    """
    name: Maybe[Any] = MISSING
    """
    The name shown for it.
    """
    source: Maybe[Any] = MISSING
    """
    Where it is defined.
    """
    digest: Maybe[Any] = MISSING
    """
    A hash of its definition.
    """
    enabled: Maybe[Any] = MISSING
    """
    Whether it is on.
    """
    status: Maybe[Any] = MISSING
    """
    How it ended.
    """
    passed: Maybe[Any] = MISSING
    """
    Whether the run passed it.
    """
    value: Maybe[Any] = MISSING
    """
    What it measured.
    """
    score: Maybe[Any] = MISSING
    """
    The same, as a score.
    """
    unit: Maybe[Any] = MISSING
    """
    The value's unit.
    """
    direction: Maybe[Any] = MISSING
    """
    Whether more or less is better.
    """
    threshold: Maybe[Any] = MISSING
    """
    The value that passes.
    """
    min: Maybe[Any] = MISSING
    """
    The least value that it can give.
    """
    max: Maybe[Any] = MISSING
    """
    The most.
    """
    severity: Maybe[Any] = MISSING
    """
    How grave a failure is.
    """
    message: Maybe[Any] = MISSING
    """
    What it said.
    """
    error: Maybe[Any] = MISSING
    """
    Why it gave no value.
    """


class GraderImplementation(MappingModel):
    """
    The code of a grader.
    """

    id: Maybe[Any] = MISSING
    """
    Its id.
    """
    version: Maybe[Any] = MISSING
    """
    Its version.
    """
    digest: Maybe[Any] = MISSING
    """
    A hash of it.
    """


class GraderMetric(MappingModel):
    """
    One thing that a grader measured.
    """

    id: Maybe[Any] = MISSING
    """
    The metric.
    """
    value: Maybe[Any] = MISSING
    """
    Its value.
    """


class GraderRun(MappingModel):
    """
    Counts over all graders.
    """

    id: Maybe[Any] = MISSING
    """
    The Actions run.
    """
    attempt: Maybe[Any] = MISSING
    """
    The run's attempt.
    """
    graderCount: Maybe[Any] = MISSING
    """
    How many graders ran.
    """
    passed: Maybe[Any] = MISSING
    """
    How many of them the run passed.
    """
    failed: Maybe[Any] = MISSING
    """
    How many it failed.
    """
    errors: Maybe[Any] = MISSING
    """
    How many gave no value.
    """


class HarnessAttemptPayload(Attempt):
    """
    An attempt began or ended.
    """

    layer: str
    """
    Which retry loop made it. Known values: `harness`, `startup`.
    """


class HttpAccessPayload(ContractModel):
    """
    One request through the firewall.
    """

    host: Maybe[Any] = MISSING
    """
    The host asked for.
    """
    method: Maybe[Any] = MISSING
    """
    The HTTP method.
    """
    status: Maybe[Any] = MISSING
    """
    The HTTP status, as the source wrote it.
    """
    decision: Maybe[Any] = MISSING
    """
    Whether the firewall let it through.
    """
    bytes: Maybe[Any] = MISSING
    """
    The size of the response.
    """
    durationMs: Maybe[Any] = MISSING
    """
    Milliseconds that it took.
    """


class JobResultPayload(ContractModel):
    """
    How one job ended.
    """

    jobId: str
    """
    The job.
    """
    result: str
    """
    Its result. Known values: `success`, `failure`, `cancelled`, `skipped`.
    """
    durationMs: Maybe[int] = MISSING
    """
    Milliseconds that it ran.
    """


class McpCallPayload(ContractModel):
    """
    One MCP message or call.
    """

    serverName: Maybe[Any] = MISSING
    """
    The server.
    """
    toolName: Maybe[Any] = MISSING
    """
    The tool.
    """
    httpStatus: Maybe[int | float] = MISSING
    """
    The HTTP status.
    """
    retryHint: Maybe[str] = MISSING
    """
    Advice on trying again.
    """
    direction: Maybe[Any] = MISSING
    """
    Whether it went to the server or came from it.
    """
    rpcId: Maybe[Any] = MISSING
    """
    The JSON-RPC id.
    """
    method: Maybe[Any] = MISSING
    """
    The JSON-RPC method.
    """
    toolCallId: Maybe[Any] = MISSING
    """
    The tool call.
    """
    requestId: Maybe[Any] = MISSING
    """
    The gateway's id of the request.
    """
    durationMs: Maybe[Any] = MISSING
    """
    Milliseconds that it took.
    """
    inputSize: Maybe[Any] = MISSING
    """
    The size of its arguments.
    """
    outputSize: Maybe[Any] = MISSING
    """
    The size of its result.
    """
    status: Maybe[Any] = MISSING
    """
    How it ended.
    """
    reason: Maybe[Any] = MISSING
    """
    Why it was filtered or blocked.
    """
    error: Maybe[Any] = MISSING
    """
    Its error.
    """


class McpCliAuditPayload(ContractModel):
    """
    Counts of MCP calls made from the command line.
    """

    callStarts: int
    """
    Calls begun.
    """
    callCompletions: int
    """
    Calls finished.
    """
    toolErrors: int
    """
    Calls that returned an error.
    """
    malformedRecords: int
    """
    Log lines that could not be read.
    """


class McpEventPayload(ContractModel):
    """
    A gateway log line of no other type.
    """

    serverName: Maybe[Any] = MISSING
    """
    The server.
    """
    event: Maybe[Any] = MISSING
    """
    The line's own kind.
    """
    level: Maybe[Any] = MISSING
    """
    Its log level.
    """
    status: Maybe[Any] = MISSING
    """
    An HTTP status or a word.
    """
    message: Maybe[Any] = MISSING
    """
    Its text.
    """
    reason: Maybe[Any] = MISSING
    """
    Why it happened.
    """
    requestId: Maybe[Any] = MISSING
    """
    The request that it concerns.
    """


class McpServer(ContractModel):
    """
    A configured server.
    """

    serverName: str
    """
    Its name.
    """
    transport: Maybe[str] = MISSING
    """
    How it is reached. Known values: `stdio`, `http`, `sse`, `streamable-http`.
    """
    required: Maybe[bool] = MISSING
    """
    Whether the run needs it.
    """
    tools: Maybe[list[str]] = MISSING
    """
    The tools allowed.
    """


class MeasurementFields(GradeFields):
    """
    What a grader's result may say.
    """

    implementation: Maybe[GraderImplementation | None] = MISSING
    """
    The grader's id, version and digest.
    """
    metrics: Maybe[list[GraderMetric]] = MISSING
    """
    Each metric's id and value.
    """


class MemoryPushPayload(ContractModel):
    """
    Repository memory was saved.
    """

    status: Maybe[Any] = MISSING
    """
    Whether anything changed.
    """
    memoryId: Maybe[Any] = MISSING
    """
    The memory.
    """
    jobResult: Maybe[Any] = MISSING
    """
    How the job that saves it ended.
    """
    outcome: Maybe[Any] = MISSING
    """
    How its step ended.
    """
    branch: Maybe[Any] = MISSING
    """
    The branch that holds it.
    """
    commit: Maybe[Any] = MISSING
    """
    The commit that was pushed.
    """


class MessagePayload(EngineContext):
    """
    A message or a part of one.
    """

    content: Maybe[Any] = MISSING
    """
    The message.
    """
    sourceEngine: Maybe[str] = MISSING
    """
    The engine.
    """
    model: Maybe[Any] = MISSING
    """
    The model that wrote it.
    """
    delta: Maybe[Any] = MISSING
    """
    What was added to it.
    """
    partial: Maybe[Any] = MISSING
    """
    Whether it is unfinished.
    """
    messageId: Maybe[Any] = MISSING
    """
    The engine's id of the message.
    """
    originatingMessageId: Maybe[Any] = MISSING
    """
    The message that it answers.
    """
    contentIndex: Maybe[Any] = MISSING
    """
    This part's position in it.
    """
    channel: Maybe[Any] = MISSING
    """
    The kind of output that it belongs to.
    """
    apiCallId: Maybe[Any] = MISSING
    """
    The id of the response that carried it.
    """
    interactionId: Maybe[Any] = MISSING
    """
    The exchange that it belongs to.
    """
    turnId: Maybe[Any] = MISSING
    """
    The turn that it belongs to.
    """
    toolRequests: Maybe[Any] = MISSING
    """
    The tools that it calls.
    """
    rte: Maybe[Any] = MISSING
    """
    A flag of Copilot's own. Its meaning is unconfirmed.
    """


class MessageUpdatePayload(MessagePayload):
    """
    A message grew.
    """

    usageSnapshot: Maybe[Any] = MISSING
    """
    Usage so far. Not to be added to other figures.
    """
    type: Maybe[Any] = MISSING
    """
    The kind of update.
    """
    sourceType: Maybe[Any] = MISSING
    """
    The engine's own type for this event.
    """


class ModelChangePayload(EngineContext, MappingModel):
    """
    Copilot changed a session's model.
    """

    newModel: Maybe[Any] = MISSING
    """
    The model from now on.
    """
    reasoningEffort: Maybe[Any] = MISSING
    """
    Its reasoning effort.
    """
    contextTier: Maybe[Any] = MISSING
    """
    Its context window tier.
    """
    source: Maybe[Any] = MISSING
    """
    What asked for the change.
    """


class ModelPolicy(ContractModel):
    """
    Which models may be used.
    """

    allowed: list[str]
    """
    Patterns that allow a model.
    """
    blocked: list[str]
    """
    Patterns that block one.
    """


class ModelResolutionPayload(ContractModel):
    """
    How a configured model name was resolved.
    """

    engine: str
    """
    The engine.
    """
    role: str
    """
    What the model is for.
    """
    configured_model: str
    """
    The name in the workflow.
    """
    resolved_model: str | None
    """
    The model found. Among the known statuses, null exactly on failure.
    """
    provider: str | None
    """
    Its adapter.
    """
    status: str
    """
    The outcome. Known values: `resolved`, `exact`, `failed`.
    """
    cause: str | None
    """
    Why it failed. Among the known statuses, set exactly on failure. Known values: `model_unavailable`, `catalog_unavailable`, `unsupported_endpoint`.
    """


class ModelSelection(MappingModel):
    """
    How a run's model was resolved.
    """

    status: Maybe[Any] = MISSING
    """
    The outcome.
    """
    configuredModel: Maybe[Any] = MISSING
    """
    The name in the workflow.
    """
    resolvedModel: Maybe[Any] = MISSING
    """
    The model found.
    """
    effectiveModel: Maybe[Any] = MISSING
    """
    The model that was used.
    """


class NativeUsage(ContractModel):
    """
    Token counts in an engine's metrics.
    """

    inputTokens: Maybe[int] = MISSING
    """
    Prompt tokens.
    """
    outputTokens: Maybe[int] = MISSING
    """
    Generated tokens.
    """
    cacheReadTokens: Maybe[int] = MISSING
    """
    Prompt tokens read from the cache.
    """
    cacheWriteTokens: Maybe[int] = MISSING
    """
    Prompt tokens written to the cache.
    """
    reasoningTokens: Maybe[int | None] = MISSING
    """
    Tokens spent on reasoning.
    """


class OtelPayload(ContractModel):
    """
    An OTLP JSON record with its resource and scope.
    """

    resource: Maybe[Any] = MISSING
    """
    The OTLP resource.
    """
    scope: Maybe[Any] = MISSING
    """
    The OTLP instrumentation scope.
    """
    resourceSchemaUrl: Maybe[Any] = MISSING
    """
    The conventions that the resource follows.
    """
    scopeSchemaUrl: Maybe[Any] = MISSING
    """
    The conventions that the scope follows.
    """
    traceId: Maybe[Any] = MISSING
    """
    The trace.
    """
    spanId: Maybe[Any] = MISSING
    """
    The span.
    """
    parentSpanId: Maybe[Any] = MISSING
    """
    The span that it lies in.
    """
    traceState: Maybe[Any] = MISSING
    """
    The W3C trace state.
    """
    flags: Maybe[Any] = MISSING
    """
    The W3C trace flags.
    """
    name: Maybe[Any] = MISSING
    """
    The name of the span or of its event.
    """
    kind: Maybe[Any] = MISSING
    """
    The kind of span.
    """
    status: Maybe[Any] = MISSING
    """
    The span's status.
    """
    startTimeUnixNano: Maybe[Any] = MISSING
    """
    When the span began.
    """
    endTimeUnixNano: Maybe[Any] = MISSING
    """
    When it ended.
    """
    links: Maybe[Any] = MISSING
    """
    Other spans that it refers to.
    """
    timeUnixNano: Maybe[Any] = MISSING
    """
    When the event or the log record happened.
    """
    observedTimeUnixNano: Maybe[Any] = MISSING
    """
    When the log record was collected.
    """
    eventName: Maybe[Any] = MISSING
    """
    The kind of log record.
    """
    severityNumber: Maybe[Any] = MISSING
    """
    The log record's level.
    """
    severityText: Maybe[Any] = MISSING
    """
    The same, as a word.
    """
    body: Maybe[Any] = MISSING
    """
    The log record's content.
    """
    attributes: Maybe[Any] = MISSING
    """
    Its attributes.
    """
    droppedAttributesCount: Maybe[Any] = MISSING
    """
    How many attributes were left out.
    """
    droppedEventsCount: Maybe[Any] = MISSING
    """
    How many events were.
    """
    droppedLinksCount: Maybe[Any] = MISSING
    """
    How many links were.
    """


class OtherSteering(ContractModel):
    """
    A budget notice with a value that Steering does not list. Projection does not write one.
    """

    type: str
    """
    The budget that is running out.
    """
    threshold: int | float
    """
    The percentage of it that was used.
    """


class OtherSteeringDelivery(ContractModel):
    """
    A delivery with a value that SteeringDelivery does not list. Projection does not write one.
    """

    type: str
    """
    The budget that is running out.
    """
    trigger: str
    """
    Why the notice was sent.
    """
    threshold: int | float | None
    """
    The percentage used; null when the trigger is little_left.
    """
    conversation: str | None
    """
    The conversation that got it, if known.
    """
    first: bool
    """
    Whether no conversation of the run had this notice before.
    """


class PluginInstallationPayload(ContractModel):
    """
    A plugin was installed.
    """

    plugin: str
    """
    The plugin.
    """
    repository: str
    """
    Its repository.
    """
    ref: str
    """
    Its git ref.
    """
    path: str
    """
    Its path there.
    """
    status: str
    """
    The outcome. Known values: `installed`.
    """


class PrCheckoutRevisionPayload(MappingModel):
    """
    The revision of a pull request that was checked out.
    """

    prNumber: Maybe[int | float | str | None] = MISSING
    """
    The pull request.
    """
    selectedSha: Maybe[str | None] = MISSING
    """
    The commit.
    """


class PromptPayload(ContractModel):
    """
    A prompt that the workflow supplied.
    """

    content: Maybe[Any] = MISSING
    """
    The prompt.
    """


class Provenance(ContractModel):
    """
    Where the collector found an event.
    """

    component: str
    """
    The part of the run that produced it. Known values: `agent`, `mcp`, `firewall`, `safe_output`, `experiment`, `grader`, `eval`, `usage`, `execution`, `detection`, `workflow`, `github_api`, `otel`, `collector`, `skill`, `prompt`, `plugin`, `guardrail`, `model_endpoint`, `model_resolution`, `write_gate`, `harness`, `durable`, `memory`.
    """
    phase: str
    """
    The job or stage, such as `agent`, `detection` or `evals`.
    """
    path: str
    """
    The source file, relative to the run's root.
    """
    index: int
    """
    The event's position in its source, from 0. Not a line number; gaps occur.
    """
    timestampMs: Maybe[int | float] = MISSING
    """
    The event's timestamp in epoch milliseconds, if it parses.
    """
    native: Maybe[Any] = MISSING
    """
    The provenance that the source event already had.
    """
    attemptId: Maybe[str] = MISSING
    """
    The attempt that it belongs to, such as `harness:2`.
    """
    startupAttemptId: Maybe[str] = MISSING
    """
    The start-up attempt that it belongs to.
    """


class RankedChoice(ContractModel):
    """
    One option that the router ranked.
    """

    rank: int | float
    """
    Its position, from 1.
    """
    id: Maybe[str] = MISSING
    """
    Its id.
    """
    model: Maybe[str] = MISSING
    """
    Its model.
    """
    effort: Maybe[str | None] = MISSING
    """
    Its reasoning effort.
    """


class RateLimitPayload(ContractModel):
    """
    The state of a GitHub API rate limit.
    """

    resource: Maybe[Any] = MISSING
    """
    The limit concerned.
    """
    remaining: Maybe[Any] = MISSING
    """
    Calls left.
    """
    limit: Maybe[Any] = MISSING
    """
    Calls allowed in the window.
    """
    used: Maybe[Any] = MISSING
    """
    Calls made in it.
    """
    reset: Maybe[Any] = MISSING
    """
    When the window ends.
    """
    source: Maybe[Any] = MISSING
    """
    Where the figures came from, such as `response_headers`.
    """
    credentialSource: Maybe[Any] = MISSING
    """
    The kind of token that made the call.
    """
    operation: Maybe[Any] = MISSING
    """
    The call.
    """
    attempt: Maybe[Any] = MISSING
    """
    On a retry, its number.
    """
    delayMs: Maybe[Any] = MISSING
    """
    On a retry, the milliseconds waited.
    """
    status: Maybe[Any] = MISSING
    """
    On a retry, the HTTP status that led to it.
    """


class RefusalPayload(MessagePayload):
    """
    The model or a filter declined.
    """

    reason: str
    """
    Who declined. Known values: `refusal`, `content_filter`.
    """
    partial: Maybe[Any] = MISSING
    """
    Whether some content came first.
    """
    policyCategory: Maybe[str | None] = MISSING
    """
    The policy that applied.
    """
    explanation: Maybe[str | None] = MISSING
    """
    The provider's explanation.
    """


class RequestMetrics(ContractModel):
    """
    Requests to one model.
    """

    count: Maybe[int] = MISSING
    """
    How many there were.
    """
    cost: Maybe[int | float | None] = MISSING
    """
    The premium requests that they used.
    """


class RetryQuestion(ContractModel):
    """
    One question about a retry.
    """

    question: int
    """
    Its number.
    """
    outcome: str
    """
    Its answer.
    """
    error: Maybe[str] = MISSING
    """
    Why it has none.
    """


class RoutingConfig(ContractModel):
    """
    Routing's settings.
    """

    enabled: bool
    """
    Whether routing is on.
    """
    goal: Maybe[str] = MISSING
    """
    What it optimises.
    """
    mode: Maybe[str] = MISSING
    """
    Its mode.
    """
    allowedModels: Maybe[list[str]] = MISSING
    """
    The models allowed.
    """
    candidateModels: Maybe[list[str]] = MISSING
    """
    The models considered.
    """
    requested: Maybe[str | None] = MISSING
    """
    The router that the workflow named as its model.
    """
    provider: Maybe[str | None] = MISSING
    """
    The adapter to route within.
    """


class RoutingModel(ContractModel):
    """
    A model that routing may choose.
    """

    modelId: str
    """
    The model.
    """
    supportedEndpoints: Maybe[list[str]] = MISSING
    """
    Its wire APIs.
    """
    supportedReasoningEfforts: Maybe[list[str]] = MISSING
    """
    Its reasoning efforts.
    """
    contextWindowTokens: Maybe[int] = MISSING
    """
    The size of its context window.
    """


class RoutingObservationPayload(MappingModel):
    """
    What the run shows about the model that routing chose.
    """

    outcome: Maybe[str] = MISSING
    """
    How the model did, or `skip` if the run cannot tell. Known values: `success`, `failure`, `skip`.
    """
    reason: Maybe[str | None] = MISSING
    """
    Why it cannot tell. Known values: `cancelled`, `infrastructure`, `rate_limited`, `pair_mismatch`, `unknown_evidence`.
    """


class RoutingOutcomePayload(ContractModel):
    """
    What the harness did with routing's choice.
    """

    status: Maybe[Any] = MISSING
    """
    The outcome.
    """
    wireModel: Maybe[Any] = MISSING
    """
    The model's name on the wire.
    """
    selectedEndpoint: Maybe[Any] = MISSING
    """
    The wire API that routing chose.
    """
    effectiveEndpoint: Maybe[Any] = MISSING
    """
    The wire API that was used.
    """
    effort: Maybe[Any] = MISSING
    """
    The reasoning effort that routing chose.
    """
    appliedEffort: Maybe[Any] = MISSING
    """
    The reasoning effort that was used.
    """
    failureCode: Maybe[Any] = MISSING
    """
    Why the choice could not be applied.
    """


class RoutingSummary(MappingModel):
    """
    What routing chose for a run.
    """

    status: Maybe[Any] = MISSING
    """
    The outcome.
    """
    source: Maybe[Any] = MISSING
    """
    Where the choice was read from.
    """
    mode: Maybe[Any] = MISSING
    """
    The routing mode.
    """
    routerVersion: Maybe[Any] = MISSING
    """
    The router's version.
    """
    selectedId: Maybe[Any] = MISSING
    """
    The id of the chosen option.
    """
    provider: Maybe[Any] = MISSING
    """
    The chosen adapter.
    """
    model: Maybe[Any] = MISSING
    """
    The chosen model.
    """
    wireModel: Maybe[Any] = MISSING
    """
    Its name on the wire.
    """
    effort: Maybe[Any] = MISSING
    """
    The reasoning effort that routing chose.
    """
    appliedEffort: Maybe[Any] = MISSING
    """
    The reasoning effort that was used.
    """
    selectedEndpoint: Maybe[Any] = MISSING
    """
    The wire API that routing chose.
    """
    effectiveEndpoint: Maybe[Any] = MISSING
    """
    The wire API that was used.
    """
    failureCode: Maybe[Any] = MISSING
    """
    Why the choice could not be applied.
    """


class SafeOutputPayload(ContractModel):
    """
    A write that the agent asked for.
    """

    type: Maybe[Any] = MISSING
    """
    The kind of write.
    """
    status: Maybe[Any] = MISSING
    """
    What became of it.
    """
    messageIndex: Maybe[int] = MISSING
    """
    Its position among the agent's outputs.
    """
    staged: Maybe[bool] = MISSING
    """
    Whether it was only previewed.
    """
    output_id: Maybe[str] = MISSING
    """
    Its id.
    """
    execution_trace: Maybe[str] = MISSING
    """
    The trace of its execution.
    """
    operation_outcome: Maybe[str] = MISSING
    """
    Set when its effect is unknown. Known values: `indeterminate`.
    """
    authorization: Maybe[dict[str, Any]] = MISSING
    """
    The decision that allowed or refused it.
    """
    provider: Maybe[Any] = MISSING
    """
    The service that it writes to.
    """
    repo: Maybe[Any] = MISSING
    """
    The repository.
    """
    number: Maybe[Any] = MISSING
    """
    The number of the issue, pull request or discussion.
    """
    identifier: Maybe[Any] = MISSING
    """
    The id of what it made in another service.
    """
    url: Maybe[Any] = MISSING
    """
    The address of what it made.
    """
    errorCode: Maybe[Any] = MISSING
    """
    The cause of its failure.
    """
    message: Maybe[Any] = MISSING
    """
    What the handler said. Newer collectors leave it out. Deprecated.
    """
    error: Maybe[Any] = MISSING
    """
    The handler's error. Newer collectors leave it out. Deprecated.
    """
    gate_decision: Maybe[str | None] = MISSING
    """
    The write gate's decision. Known values: `apply`, `hold`, `review`, `stage`, `drop`.
    """
    gate_signal: Maybe[str | None] = MISSING
    """
    What the gate signalled, such as `gate_held`.
    """
    decision_reason: Maybe[str | None] = MISSING
    """
    The grounds for the decision.
    """
    item_sha256: Maybe[str | None] = MISSING
    """
    The item's hash.
    """
    review_publication: Maybe[Any] = MISSING
    """
    Whether it was published for review.
    """


class SessionErrorPayload(EngineContext):
    """
    The engine reported an error.
    """

    error: Maybe[Any] = MISSING
    """
    The error as the engine gave it.
    """
    message: Maybe[Any] = MISSING
    """
    Its text.
    """
    content: Maybe[Any] = MISSING
    """
    Content that came with it.
    """
    code: Maybe[Any] = MISSING
    """
    The engine's code for it.
    """
    statusCode: Maybe[Any] = MISSING
    """
    An HTTP status.
    """
    errorType: Maybe[Any] = MISSING
    """
    Its kind.
    """
    model: Maybe[Any] = MISSING
    """
    The model in use.
    """
    severity: Maybe[Any] = MISSING
    """
    How grave it is.
    """
    status: Maybe[Any] = MISSING
    """
    An HTTP status or a word.
    """
    sourceType: Maybe[Any] = MISSING
    """
    The engine's own type for this event.
    """
    exitCode: Maybe[Any] = MISSING
    """
    The process's exit status.
    """


class SessionFormatPayload(ContractModel):
    """
    The file format. On line 1 this is the header.
    """

    version: int
    """
    The format's version.
    """


class SessionInfoPayload(EngineContext):
    """
    A notice from the engine.
    """

    message: Maybe[Any] = MISSING
    """
    The notice.
    """
    content: Maybe[Any] = MISSING
    """
    Content that came with it.
    """
    model: Maybe[Any] = MISSING
    """
    The model in use.
    """
    status: Maybe[Any] = MISSING
    """
    The state that it reports.
    """
    sourceType: Maybe[Any] = MISSING
    """
    The engine's own type for this event.
    """
    role: Maybe[Any] = MISSING
    """
    The role of the message concerned.
    """
    messageId: Maybe[Any] = MISSING
    """
    The message concerned.
    """
    toolCallId: Maybe[Any] = MISSING
    """
    The tool call concerned.
    """
    toolName: Maybe[Any] = MISSING
    """
    The tool concerned.
    """
    usageSnapshot: Maybe[Any] = MISSING
    """
    Usage so far. Not to be added to other figures.
    """
    estimatedTokens: Maybe[Any] = MISSING
    """
    The engine's estimate of tokens so far.
    """
    estimatedTokensDelta: Maybe[Any] = MISSING
    """
    The change in that estimate.
    """
    cwd: Maybe[Any] = MISSING
    """
    The working directory.
    """
    branch: Maybe[Any] = MISSING
    """
    The git branch.
    """
    kind: Maybe[Any] = MISSING
    """
    The kind of notice.
    """
    rateLimitInfo: Maybe[Any] = MISSING
    """
    The provider's rate limit.
    """
    isAuthenticating: Maybe[Any] = MISSING
    """
    Whether the engine is signing in.
    """
    output: Maybe[Any] = MISSING
    """
    Output that came with it.
    """


class SessionStartPayload(EngineContext):
    """
    An engine session began. Each retry has its own, but Pi's start without a sessionId is no new attempt.
    """

    sourceEngine: Maybe[str] = MISSING
    """
    The engine, such as `copilot` or `pi`.
    """
    model: Maybe[str] = MISSING
    """
    The main agent's model.
    """
    cwd: Maybe[str] = MISSING
    """
    The working directory.
    """
    reasoningEffort: Maybe[Any] = MISSING
    """
    The main agent's reasoning effort.
    """
    agentVersion: Maybe[str] = MISSING
    """
    The engine's version.
    """
    provider: Maybe[str] = MISSING
    """
    The model's provider.
    """
    version: Maybe[Any] = MISSING
    """
    The version of Copilot's event format.
    """
    producer: Maybe[Any] = MISSING
    """
    The program that wrote Copilot's events.
    """
    copilotVersion: Maybe[Any] = MISSING
    """
    Copilot's version.
    """
    startTime: Maybe[Any] = MISSING
    """
    When Copilot's session began.
    """
    selectedModel: Maybe[Any] = MISSING
    """
    The model that Copilot was given.
    """
    contextTier: Maybe[Any] = MISSING
    """
    Its context window tier.
    """
    context: Maybe[Any] = MISSING
    """
    Copilot's working directory and repository.
    """
    alreadyInUse: Maybe[Any] = MISSING
    """
    Whether another client had the session open.
    """
    remoteSteerable: Maybe[Any] = MISSING
    """
    Whether the session can be steered from elsewhere.
    """


class Skill(ContractModel):
    """
    An installed skill.
    """

    name: str
    """
    Its name.
    """
    source: str
    """
    Where it came from.
    """
    scope: str
    """
    Where it applies.
    """
    digest: str
    """
    A hash of its content.
    """
    purpose: Maybe[str] = MISSING
    """
    What it is for.
    """


class SkillConflictPayload(ContractModel):
    """
    Two skills collide.
    """

    name: str
    """
    The name that they share.
    """
    kind: str
    """
    How they collide. Known values: `name_collision`, `scope_collision`.
    """
    sources: list[str]
    """
    Where each came from.
    """


class SkillContextPayload(ContractModel):
    """
    A skill's content reached the model.
    """

    contentId: Maybe[Any] = MISSING
    """
    The content.
    """
    source: Maybe[Any] = MISSING
    """
    The skill that it came from.
    """
    interactionId: Maybe[Any] = MISSING
    """
    The exchange that it belongs to.
    """


class SkillInventoryPayload(ContractModel):
    """
    The skills that were installed.
    """

    skills: list[Skill]
    """
    Each skill.
    """


class SkillInvokedPayload(ContractModel):
    """
    A skill was used.
    """

    name: Maybe[Any] = MISSING
    """
    The skill.
    """
    path: Maybe[Any] = MISSING
    """
    Its file.
    """
    source: Maybe[Any] = MISSING
    """
    Where it came from.
    """
    trigger: Maybe[Any] = MISSING
    """
    What invoked it.
    """
    model: Maybe[Any] = MISSING
    """
    The model in use.
    """
    invokedAtTurn: Maybe[Any] = MISSING
    """
    The turn in which it was used.
    """


class SubagentFields(EngineContext):
    """
    What any sub-agent event may say.
    """

    invocationId: Maybe[str | None] = MISSING
    """
    This invocation of the sub-agent.
    """
    toolCallId: Maybe[str | None] = MISSING
    """
    The tool call that started it.
    """
    agentName: Maybe[str | None] = MISSING
    """
    The sub-agent's definition. The engine's text: the header's grammar does not bind it.
    """
    agentDisplayName: Maybe[str | None] = MISSING
    """
    The name shown for this invocation.
    """
    model: Maybe[str | None] = MISSING
    """
    The model: as requested, perhaps an alias, or on a request as served.
    """


class SubagentOutcomeFields(SubagentFields):
    """
    What the end of a sub-agent may say.
    """

    outcome: Maybe[Any] = MISSING
    """
    How it ended.
    """
    durationMs: Maybe[int | float | None] = MISSING
    """
    Milliseconds that it ran.
    """
    totalTokens: Maybe[int | None] = MISSING
    """
    The engine's count of its tokens.
    """
    totalToolCalls: Maybe[int | None] = MISSING
    """
    How many tools it called.
    """


class SubagentRequestPayload(SubagentFields):
    """
    One model request as the engine saw it. The counts are flat, and spelt unlike Usage.
    """

    requestId: Maybe[str | None] = MISSING
    """
    The engine's id of the request, which need not be the proxy's.
    """
    inputTokens: Maybe[int] = MISSING
    """
    Prompt tokens.
    """
    outputTokens: Maybe[int] = MISSING
    """
    Generated tokens.
    """
    reasoningOutputTokens: Maybe[int] = MISSING
    """
    Tokens spent on reasoning.
    """
    cacheReadTokens: Maybe[int] = MISSING
    """
    Prompt tokens read from the cache.
    """
    cacheWriteTokens: Maybe[int] = MISSING
    """
    Prompt tokens written to the cache.
    """


class SubagentSelectedPayload(SubagentFields):
    """
    A sub-agent's definition was chosen.
    """

    tools: Maybe[Any] = MISSING
    """
    The tools that it may use.
    """
    selectedModel: Maybe[str | None] = MISSING
    """
    The model chosen for it.
    """
    resolvedModel: Maybe[str | None] = MISSING
    """
    The model after aliases.
    """
    modelSelectionSource: Maybe[Any] = MISSING
    """
    What chose the model.
    """


class SubagentStartedPayload(SubagentFields):
    """
    A sub-agent began. It may have no end.
    """

    workflowRunId: Maybe[str | None] = MISSING
    """
    The Copilot workflow run that it belongs to.
    """
    agentType: Maybe[str | None] = MISSING
    """
    The engine's kind of agent.
    """
    parentId: Maybe[str | None] = MISSING
    """
    The agent that started it.
    """
    resolvedModel: Maybe[str | None] = MISSING
    """
    The model after aliases.
    """
    modelSelectionSource: Maybe[Any] = MISSING
    """
    What chose the model.
    """
    executionMode: Maybe[Any] = MISSING
    """
    How it runs, such as `sync`.
    """
    spawnDepth: Maybe[Any] = MISSING
    """
    How deeply it is nested.
    """
    taskModelSource: Maybe[Any] = MISSING
    """
    What gave the call that started it a model.
    """
    resumable: Maybe[Any] = MISSING
    """
    Whether it can be resumed.
    """


class TaskCompletePayload(EngineContext):
    """
    The agent said that its task is done.
    """

    success: Maybe[Any] = MISSING
    """
    Whether it says that it succeeded.
    """
    summary: Maybe[Any] = MISSING
    """
    Its summary, unless that was text.
    """


class TaskUsage(ContractModel):
    """
    What a background task has used.
    """

    totalTokens: Maybe[int] = MISSING
    """
    Its tokens.
    """
    toolUses: Maybe[int] = MISSING
    """
    Its tool calls.
    """
    durationMs: Maybe[int | float] = MISSING
    """
    Milliseconds that it has run.
    """


class TokenDetail(MappingModel):
    """
    One kind of token in a request.
    """

    tokenType: Maybe[str | None] = MISSING
    """
    The kind. Known values: `input`, `cache_read`, `cache_write`, `output`.
    """
    tokenCount: Maybe[int | None] = MISSING
    """
    How many there were.
    """
    costPerBatch: Maybe[Any] = MISSING
    """
    The price of one batch.
    """
    batchSize: Maybe[Any] = MISSING
    """
    The tokens in one batch.
    """
    model: Maybe[str | None] = MISSING
    """
    The model that was priced.
    """


class ToolFields(EngineContext):
    """
    What any tool event may say.
    """

    toolCallId: Maybe[str] = MISSING
    """
    The call.
    """
    toolName: Maybe[str] = MISSING
    """
    The tool.
    """
    mcpServerName: Maybe[str] = MISSING
    """
    The MCP server that offers it.
    """
    stepIndex: Maybe[int] = MISSING
    """
    The engine's step.
    """
    messageId: Maybe[Any] = MISSING
    """
    The message that called it.
    """
    model: Maybe[Any] = MISSING
    """
    The model that called it.
    """


class ToolStartPayload(ToolFields):
    """
    A tool was called.
    """

    input: Maybe[Any] = MISSING
    """
    Its arguments.
    """
    inputTruncated: Maybe[bool] = MISSING
    """
    Whether the engine cut them.
    """
    command: Maybe[str] = MISSING
    """
    The shell command.
    """


class ToolUpdatePayload(ToolFields):
    """
    A tool reported progress.
    """

    output: Maybe[Any] = MISSING
    """
    Its output so far.
    """
    taskId: Maybe[str] = MISSING
    """
    The background task.
    """
    taskType: Maybe[str] = MISSING
    """
    The background task's kind.
    """
    input: Maybe[Any] = MISSING
    """
    Its arguments so far.
    """
    command: Maybe[Any] = MISSING
    """
    The shell command.
    """
    delta: Maybe[Any] = MISSING
    """
    What was added to the output.
    """
    partial: Maybe[Any] = MISSING
    """
    Whether the output is unfinished.
    """
    contentIndex: Maybe[Any] = MISSING
    """
    This part's position in the message.
    """
    status: Maybe[Any] = MISSING
    """
    Its state.
    """
    error: Maybe[Any] = MISSING
    """
    Its error.
    """
    durationMs: Maybe[Any] = MISSING
    """
    Milliseconds that it has run.
    """
    sourceType: Maybe[Any] = MISSING
    """
    The engine's own type for this event.
    """
    usageSnapshot: Maybe[Any] = MISSING
    """
    Usage so far. Not to be added to other figures.
    """


class UpstreamErrorPayload(ContractModel):
    """
    An error response from a provider.
    """

    requestId: Maybe[str] = MISSING
    """
    The proxy's id of the request.
    """
    provider: Maybe[str] = MISSING
    """
    The adapter.
    """
    model: Maybe[str] = MISSING
    """
    The model asked for.
    """
    httpStatus: Maybe[int] = MISSING
    """
    The response's status.
    """
    errorCode: Maybe[str] = MISSING
    """
    The provider's error code.
    """
    errorType: Maybe[str] = MISSING
    """
    The provider's error type.
    """
    errorParam: Maybe[str] = MISSING
    """
    The parameter that the provider blamed.
    """


class Usage(ContractModel):
    """
    Token counts. An absent count is unknown.
    """

    totalTokens: Maybe[int] = MISSING
    """
    The source's own total; never computed.
    """
    inputTokens: Maybe[int] = MISSING
    """
    Prompt tokens.
    """
    outputTokens: Maybe[int] = MISSING
    """
    Generated tokens.
    """
    reasoningOutputTokens: Maybe[int] = MISSING
    """
    Tokens spent on reasoning.
    """
    cacheReadInputTokens: Maybe[int] = MISSING
    """
    Prompt tokens read from the cache.
    """
    cacheCreationInputTokens: Maybe[int] = MISSING
    """
    Prompt tokens written to the cache.
    """
    inputTokensIncludeCache: Maybe[bool] = MISSING
    """
    Whether inputTokens includes the two cache counts.
    """
    overflowedTokens: Maybe[list[str]] = MISSING
    """
    The counts that were too large to hold.
    """
    input_tokens: Maybe[int] = MISSING
    """
    An early collector's spelling of inputTokens. Deprecated.
    """
    output_tokens: Maybe[int] = MISSING
    """
    An early collector's spelling of outputTokens. Deprecated.
    """
    cache_read_input_tokens: Maybe[int] = MISSING
    """
    An early collector's spelling of cacheReadInputTokens. Deprecated.
    """
    cache_creation_input_tokens: Maybe[int] = MISSING
    """
    An early collector's spelling of cacheCreationInputTokens. Deprecated.
    """


class UsageAccounting(MappingModel):
    """
    A request's place in Copilot's accounts.
    """

    sourceSessionId: Maybe[str | None] = MISSING
    """
    The session that made it.
    """
    sequence: Maybe[int | None] = MISSING
    """
    Its number in that session.
    """
    usageId: Maybe[str | None] = MISSING
    """
    Its id. Records with one id are one request.
    """


class WorkflowInfoPayload(ContractModel):
    """
    Which workflow ran, where and with what.
    """

    engineId: Maybe[Any] = MISSING
    """
    The engine.
    """
    engineHarness: Maybe[str] = MISSING
    """
    How Copilot was run. Known values: `copilot-cli`, `copilot-sdk`.
    """
    model: Maybe[Any] = MISSING
    """
    The configured model.
    """
    cliVersion: Maybe[Any] = MISSING
    """
    The gh-aw release.
    """
    awfVersion: Maybe[Any] = MISSING
    """
    The AWF release.
    """
    workflow: Maybe[Any] = MISSING
    """
    The workflow's name.
    """
    repository: Maybe[Any] = MISSING
    """
    The repository, as owner/name.
    """
    runId: Maybe[int | float | str | None] = MISSING
    """
    The Actions run.
    """
    runAttempt: Maybe[int | float | str | None] = MISSING
    """
    The run's attempt.
    """
    modelRouting: Maybe[RoutingSummary] = MISSING
    """
    What routing chose.
    """
    modelSelection: Maybe[ModelSelection] = MISSING
    """
    How the model was resolved.
    """
    awContext: Maybe[dict[str, Any]] = MISSING
    """
    The context that a calling workflow passed.
    """
    episode: Maybe[Episode | None] = MISSING
    """
    The chain of runs that this one belongs to.
    """
    requestedModel: Maybe[Any] = MISSING
    """
    The model that the workflow asked for.
    """
    agentVersion: Maybe[Any] = MISSING
    """
    The engine's version.
    """
    mcpgVersion: Maybe[Any] = MISSING
    """
    The MCP gateway's release.
    """
    workflowId: Maybe[Any] = MISSING
    """
    The workflow's file and ref.
    """
    workflowRef: Maybe[Any] = MISSING
    """
    The same as workflowId.
    """
    workflowCallId: Maybe[Any] = MISSING
    """
    This call of the workflow.
    """
    callerWorkflowRef: Maybe[Any] = MISSING
    """
    The file and ref of the workflow that called it.
    """
    triggerType: Maybe[Any] = MISSING
    """
    The event that started the run.
    """
    dryRun: Maybe[Any] = MISSING
    """
    Whether writes were only previewed.
    """
    serverUrl: Maybe[Any] = MISSING
    """
    The GitHub server.
    """
    ref: Maybe[Any] = MISSING
    """
    The git ref.
    """
    sha: Maybe[Any] = MISSING
    """
    The commit.
    """
    actor: Maybe[Any] = MISSING
    """
    Who started the run.
    """
    targetRepo: Maybe[Any] = MISSING
    """
    The repository that it works on, if that is another.
    """


class WorkflowProgress(ContractModel):
    """
    One step of a dynamic workflow.
    """

    type: Maybe[str] = MISSING
    """
    The kind of step.
    """
    agentId: Maybe[str] = MISSING
    """
    Its agent.
    """
    model: Maybe[str] = MISSING
    """
    Its model.
    """
    state: Maybe[str] = MISSING
    """
    Its state.
    """
    index: Maybe[int] = MISSING
    """
    Its position.
    """
    phaseIndex: Maybe[int] = MISSING
    """
    Its phase's position.
    """
    attempt: Maybe[int] = MISSING
    """
    The attempt's number.
    """
    startedAt: Maybe[int | float] = MISSING
    """
    When it began.
    """
    queuedAt: Maybe[int | float] = MISSING
    """
    When it was queued.
    """
    lastProgressAt: Maybe[int | float] = MISSING
    """
    When it last reported.
    """


class WorkflowRunSettledPayload(ContractModel):
    """
    A Copilot workflow run ended.
    """

    runId: Maybe[str | None] = MISSING
    """
    Copilot's id of the run.
    """
    status: Maybe[Any] = MISSING
    """
    How it ended.
    """
    consumedNanoAiu: Maybe[int | float | None] = MISSING
    """
    Its cost; 10^9 is one credit.
    """
    consumedSubagents: Maybe[int | None] = MISSING
    """
    How many sub-agents it used.
    """
    elapsedMs: Maybe[int | float | None] = MISSING
    """
    Milliseconds that it ran.
    """
    failureType: Maybe[Any] = MISSING
    """
    The kind of failure.
    """


class WorkflowRunStartedPayload(ContractModel):
    """
    A Copilot workflow run began.
    """

    runId: Maybe[str | None] = MISSING
    """
    Copilot's id of the run.
    """
    workflowName: Maybe[Any] = MISSING
    """
    The Copilot workflow.
    """
    attempt: Maybe[Any] = MISSING
    """
    The attempt's number.
    """


class WorkflowRunUpdatedPayload(ContractModel):
    """
    A Copilot workflow run changed.
    """

    runId: Maybe[str | None] = MISSING
    """
    Copilot's id of the run.
    """
    revision: Maybe[Any] = MISSING
    """
    The change's number.
    """


class SessionEvent(ContractModel):
    """
    One line of gh-aw's unified session, aw_session.jsonl.
    """

    type: str
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: Any
    """
    The payload, which the type selects.
    """
    provenance: Provenance
    """
    Where the collector found the event.
    """
    timestamp: Maybe[int | float | str | None] = MISSING
    """
    The source's own time, unchanged. It may not parse.
    """
    id: Maybe[str] = MISSING
    """
    The engine's id of the event. Not unique.
    """
    parentId: Maybe[str | None] = MISSING
    """
    The engine's id of the event before it.
    """
    agentId: Maybe[str | None] = MISSING
    """
    The sub-agent invocation, not its name.
    """
    ephemeral: Maybe[Any] = MISSING
    """
    The engine's mark for events that it does not store.
    """


class Billing(ContractModel):
    """
    Response headers about quota. Numbers and flags are strings here. `quota_<type>` is a Quota, and `quota_<type>_raw` its unparsed text.
    """

    quota_chat: Maybe[Quota] = MISSING
    """
    The chat quota.
    """
    quota_premium_chat: Annotated[Maybe[Quota], Field(alias="quota_premium-chat")] = MISSING
    """
    The premium chat quota.
    """
    rate_limit: Maybe[str] = MISSING
    """
    Requests allowed in the window.
    """
    rate_remaining: Maybe[str] = MISSING
    """
    Requests left in the window.
    """
    rate_reset: Maybe[str] = MISSING
    """
    When the window ends, in Unix time.
    """


class CheckpointPayload(EngineContext, MappingModel):
    """
    The engine saved a point from which its session can be resumed.
    """


class CopilotUsage(MappingModel):
    """
    Copilot's price for one request.
    """

    totalNanoAiu: Maybe[int | float | None] = MISSING
    """
    The cost; 10^9 is one credit. It can be 0 where the proxy charged.
    """
    tokenDetails: Maybe[list[TokenDetail] | None] = MISSING
    """
    Each kind of token.
    """


class DynamicWorkflowPayload(BackgroundTask):
    """
    News of background tasks.
    """

    usage: Maybe[TaskUsage] = MISSING
    """
    What the task has used.
    """
    tasks: Maybe[list[BackgroundTask]] = MISSING
    """
    The tasks now running.
    """
    workflowProgress: Maybe[list[WorkflowProgress]] = MISSING
    """
    The state of each step.
    """


class GateDecisionPayload(ContractModel):
    """
    The write gate's verdict. Empty if its source was invalid.
    """

    verdict: Maybe[str] = MISSING
    """
    The verdict. Known values: `allow`, `deny`, `partial`.
    """
    reason: Maybe[str] = MISSING
    """
    The grounds for it.
    """
    integrity: Maybe[str] = MISSING
    """
    Whether the manifest was intact. Known values: `verified`, `failed`, `unknown`.
    """
    conclusionCheck: Maybe[str] = MISSING
    """
    Whether the conclusion job confirmed it. Known values: `verified`, `failed`, `unknown`.
    """
    manifestDigest: Maybe[str] = MISSING
    """
    The manifest's hash.
    """
    failureCategory: Maybe[str] = MISSING
    """
    The failure's category. Known values: `write_gate_violation`.
    """
    counts: Maybe[GateCounts] = MISSING
    """
    Items by decision.
    """
    items: Maybe[list[GateItem]] = MISSING
    """
    Each gated item.
    """


class Grade(GradeFields, MappingModel):
    """
    A configured grader.
    """


class GraderManifestPayload(ContractModel):
    """
    The graders that were configured.
    """

    graders: Maybe[list[Grade]] = MISSING
    """
    Each grader.
    """
    customGraders: Maybe[list[str]] = MISSING
    """
    The workflow's own graders.
    """
    version: Maybe[Any] = MISSING
    """
    The version of its format.
    """


class HarnessDecisionPayload(ContractModel):
    """
    A decision on whether to retry.
    """

    proposedAttempt: int
    """
    The attempt in question.
    """
    outcome: str
    """
    The decision. Known values: `allow`, `deny`, `unknown`.
    """
    questions: list[RetryQuestion]
    """
    The questions asked.
    """
    latencyMs: int
    """
    Milliseconds that deciding took.
    """
    timestamp: int
    """
    When it was decided.
    """
    avoidedInvocation: bool
    """
    Among the known outcomes, true exactly on deny.
    """
    error: Maybe[str] = MISSING
    """
    Why no decision could be had.
    """
    startupAttemptId: Maybe[str] = MISSING
    """
    The start-up attempt that it belongs to.
    """


class HarnessRetryPayload(ContractModel):
    """
    All the attempts of a run.
    """

    attempts: int
    """
    How many there were.
    """
    exitCode: int | None
    """
    The last exit status.
    """
    attemptResults: list[Attempt]
    """
    Each attempt.
    """
    startupAttemptResults: Maybe[list[Attempt]] = MISSING
    """
    Each start-up attempt.
    """
    decisionResults: Maybe[list[HarnessDecisionPayload]] = MISSING
    """
    Each decision on a retry.
    """


class McpConfigurationPayload(ContractModel):
    """
    The servers that were configured.
    """

    servers: list[McpServer]
    """
    Each server.
    """


class Measurement(MeasurementFields, MappingModel):
    """
    One grader's result.
    """


class ModelConfigPayload(ContractModel):
    """
    The workflow's model settings.
    """

    routing: RoutingConfig
    """
    Whether and how to route.
    """
    models: Maybe[ModelPolicy] = MISSING
    """
    Which models may be used.
    """
    maxAiCredits: Maybe[int] = MISSING
    """
    The run's budget.
    """
    maxAiCreditsSource: Maybe[str] = MISSING
    """
    What set the budget. Known values: `frontmatter`, `default`, `admission`.
    """
    baselineModel: Maybe[str] = MISSING
    """
    The model that costs are compared with.
    """


class ModelEndpoint(ContractModel):
    """
    One provider's models.
    """

    provider: str
    """
    The adapter.
    """
    configured: Maybe[bool] = MISSING
    """
    Whether it has credentials.
    """
    models: Maybe[list[str]] = MISSING
    """
    Its models.
    """
    routingModels: Maybe[list[RoutingModel]] = MISSING
    """
    Those that routing may choose.
    """


class ModelInventoryPayload(ContractModel):
    """
    The models that the proxy could reach.
    """

    modelsFetchComplete: Maybe[bool] = MISSING
    """
    Whether every provider answered.
    """
    endpoints: list[ModelEndpoint]
    """
    Each provider.
    """


class ModelMetrics(ContractModel):
    """
    Usage of one model.
    """

    requests: Maybe[RequestMetrics] = MISSING
    """
    Its requests.
    """
    totalNanoAiu: Maybe[int | float] = MISSING
    """
    The cost; 10^9 is one credit.
    """
    usage: Maybe[NativeUsage] = MISSING
    """
    Its tokens.
    """
    tokenDetails: Maybe[Any] = MISSING
    """
    Its tokens, by kind.
    """


class ModelRoutingPayload(ContractModel):
    """
    One step of the proxy's choice of a model.
    """

    schema_: Annotated[Maybe[Any], Field(alias="schema")] = MISSING
    """
    The AWF release that wrote the record.
    """
    stage: Maybe[Any] = MISSING
    """
    The step of routing, such as `classification`, `selection` or `request`.
    """
    purpose: Maybe[Any] = MISSING
    """
    The routed request's purpose. Join on requestId for the other caller fields.
    """
    attempt: Maybe[Any] = MISSING
    """
    The attempt's number.
    """
    classifierModel: Maybe[Any] = MISSING
    """
    The model that classified the task.
    """
    classifierEffort: Maybe[Any] = MISSING
    """
    The classifier's reasoning effort.
    """
    classifierAttempts: Maybe[Any] = MISSING
    """
    How many calls classification took.
    """
    degradedClassification: Maybe[Any] = MISSING
    """
    Whether routing went on without a usable classification.
    """
    degradedReason: Maybe[Any] = MISSING
    """
    Why it did.
    """
    labels: Maybe[Any] = MISSING
    """
    What the classifier said about the task.
    """
    mode: Maybe[Any] = MISSING
    """
    The routing mode.
    """
    objective: Maybe[Any] = MISSING
    """
    What routing optimised.
    """
    provider: Maybe[Any] = MISSING
    """
    The adapter.
    """
    selectedId: Maybe[Any] = MISSING
    """
    The id of the chosen option.
    """
    selectedProvider: Maybe[Any] = MISSING
    """
    The chosen adapter.
    """
    selectedModel: Maybe[Any] = MISSING
    """
    The chosen model.
    """
    selectedEffort: Maybe[Any] = MISSING
    """
    The chosen reasoning effort.
    """
    wireModel: Maybe[Any] = MISSING
    """
    The chosen model's name on the wire.
    """
    endpoint: Maybe[Any] = MISSING
    """
    The wire API.
    """
    selectedEndpoint: Maybe[Any] = MISSING
    """
    The chosen wire API.
    """
    router: Maybe[Any] = MISSING
    """
    The router's name and version.
    """
    latencyMs: Maybe[Any] = MISSING
    """
    Milliseconds that routing took.
    """
    eligibleChoices: Maybe[Any] = MISSING
    """
    How many options could be chosen.
    """
    catalogueOverlap: Maybe[Any] = MISSING
    """
    How many options the provider's catalogue also had.
    """
    rankedChoices: Maybe[list[RankedChoice]] = MISSING
    """
    The options, best first.
    """
    requestId: Maybe[Any] = MISSING
    """
    The proxy's id of the request.
    """
    routed: Maybe[Any] = MISSING
    """
    `as_selected` or `deviated`.
    """
    deviations: Maybe[Any] = MISSING
    """
    What differed from the selection.
    """
    requestedModel: Maybe[Any] = MISSING
    """
    The model that the client asked for.
    """
    requestedEffort: Maybe[Any] = MISSING
    """
    The effort that the client asked for.
    """
    requestedEndpoint: Maybe[Any] = MISSING
    """
    The wire API that the client called.
    """
    upstreamEndpoint: Maybe[Any] = MISSING
    """
    The wire API that the proxy called.
    """
    outcome: Maybe[Any] = MISSING
    """
    How the request ended.
    """
    status: Maybe[Any] = MISSING
    """
    The request's HTTP status.
    """
    unavailable: Maybe[list[str]] = MISSING
    """
    What the proxy could not observe.
    """
    code: Maybe[Any] = MISSING
    """
    Why routing failed.
    """
    phase: Maybe[Any] = MISSING
    """
    The proxy's phase at the failure, such as `bootstrap`.
    """
    errorCode: Maybe[str] = MISSING
    """
    The failure's code.
    """
    errorType: Maybe[str] = MISSING
    """
    The failure's type.
    """
    errorSource: Maybe[str] = MISSING
    """
    Who raised the failure. Known values: `upstream`, `awf`.
    """
    field_schema: Annotated[Maybe[Any], Field(alias="_schema")] = MISSING
    """
    AWF's spelling of schema, kept by older collectors. Deprecated.
    """
    ranked_choices: Maybe[Any] = MISSING
    """
    AWF's form of rankedChoices, kept by older collectors. Deprecated.
    """
    classifier_model: Maybe[Any] = MISSING
    """
    AWF's spelling of classifierModel, kept by older collectors. Deprecated.
    """
    classifier_effort: Maybe[Any] = MISSING
    """
    AWF's spelling of classifierEffort, kept by older collectors. Deprecated.
    """
    classifier_attempts: Maybe[Any] = MISSING
    """
    AWF's spelling of classifierAttempts, kept by older collectors. Deprecated.
    """
    degraded_classification: Maybe[Any] = MISSING
    """
    AWF's spelling of degradedClassification, kept by older collectors. Deprecated.
    """
    degraded_reason: Maybe[Any] = MISSING
    """
    AWF's spelling of degradedReason, kept by older collectors. Deprecated.
    """
    selected_id: Maybe[Any] = MISSING
    """
    AWF's spelling of selectedId, kept by older collectors. Deprecated.
    """
    selected_provider: Maybe[Any] = MISSING
    """
    AWF's spelling of selectedProvider, kept by older collectors. Deprecated.
    """
    selected_model: Maybe[Any] = MISSING
    """
    AWF's spelling of selectedModel, kept by older collectors. Deprecated.
    """
    selected_effort: Maybe[Any] = MISSING
    """
    AWF's spelling of selectedEffort, kept by older collectors. Deprecated.
    """
    selected_endpoint: Maybe[Any] = MISSING
    """
    AWF's spelling of selectedEndpoint, kept by older collectors. Deprecated.
    """
    wire_model: Maybe[Any] = MISSING
    """
    AWF's spelling of wireModel, kept by older collectors. Deprecated.
    """
    latency_ms: Maybe[Any] = MISSING
    """
    AWF's spelling of latencyMs, kept by older collectors. Deprecated.
    """
    eligible_choices: Maybe[Any] = MISSING
    """
    AWF's spelling of eligibleChoices, kept by older collectors. Deprecated.
    """
    catalogue_overlap: Maybe[Any] = MISSING
    """
    AWF's spelling of catalogueOverlap, kept by older collectors. Deprecated.
    """
    request_id: Maybe[Any] = MISSING
    """
    AWF's spelling of requestId, kept by older collectors. Deprecated.
    """
    requested_model: Maybe[Any] = MISSING
    """
    AWF's spelling of requestedModel, kept by older collectors. Deprecated.
    """
    requested_effort: Maybe[Any] = MISSING
    """
    AWF's spelling of requestedEffort, kept by older collectors. Deprecated.
    """
    requested_endpoint: Maybe[Any] = MISSING
    """
    AWF's spelling of requestedEndpoint, kept by older collectors. Deprecated.
    """
    upstream_endpoint: Maybe[Any] = MISSING
    """
    AWF's spelling of upstreamEndpoint, kept by older collectors. Deprecated.
    """
    event: Maybe[Any] = MISSING
    """
    What the proxy's line is, kept by older collectors. Deprecated.
    """
    timestamp: Maybe[Any] = MISSING
    """
    When the proxy wrote the line, kept by older collectors. Deprecated.
    """
    method: Maybe[Any] = MISSING
    """
    The request's HTTP method, kept by older collectors. Deprecated.
    """
    pathname: Maybe[Any] = MISSING
    """
    The request's URL path, kept by older collectors. Deprecated.
    """
    interaction_id: Maybe[Any] = MISSING
    """
    The run and attempt that was routed, kept by older collectors. Deprecated.
    """
    conversation_sha256: Maybe[Any] = MISSING
    """
    A hash of the conversation, kept by older collectors. Deprecated.
    """
    github_repository: Maybe[Any] = MISSING
    """
    The repository, kept by older collectors. Deprecated.
    """
    github_workflow_ref: Maybe[Any] = MISSING
    """
    The workflow's file and ref, kept by older collectors. Deprecated.
    """
    if TYPE_CHECKING:
        _alias_of_schema_: InitVar[Maybe[Any]] = Field(default=MISSING, alias="schema")
        _alias_of_field_schema: InitVar[Maybe[Any]] = Field(default=MISSING, alias="_schema")


class RecordedUsage(MappingModel):
    """
    Copilot's account of one request. None of its ids is the proxy's.
    """

    model: Maybe[str | None] = MISSING
    """
    The model, without a date.
    """
    inputTokens: Maybe[int | None] = MISSING
    """
    Prompt tokens, cache reads included.
    """
    outputTokens: Maybe[int | None] = MISSING
    """
    Generated tokens.
    """
    cacheReadTokens: Maybe[int | None] = MISSING
    """
    Prompt tokens read from the cache.
    """
    cacheWriteTokens: Maybe[int | None] = MISSING
    """
    Prompt tokens written to the cache.
    """
    duration: Maybe[int | float | None] = MISSING
    """
    Milliseconds that it took.
    """
    initiator: Maybe[Any] = MISSING
    """
    What prompted it, such as `user` or `agent`.
    """
    interactionType: Maybe[str | None] = MISSING
    """
    The kind of call; the main agent's is `conversation-agent`.
    """
    apiCallId: Maybe[str | None] = MISSING
    """
    The response's id, as on assistant.message.
    """
    providerCallId: Maybe[Any] = MISSING
    """
    The provider's id of the call.
    """
    serviceRequestId: Maybe[Any] = MISSING
    """
    Copilot's id of the call.
    """
    apiEndpoint: Maybe[Any] = MISSING
    """
    The wire API.
    """
    accounting: Maybe[UsageAccounting | None] = MISSING
    """
    Its place in Copilot's accounts.
    """
    aiCreditsStatus: Maybe[Any] = MISSING
    """
    The state of its price.
    """
    copilotUsage: Maybe[CopilotUsage | None] = MISSING
    """
    Copilot's price for it.
    """
    cost: Maybe[Any] = MISSING
    """
    The premium requests that it used.
    """
    finishReason: Maybe[Any] = MISSING
    """
    Why the reply ended.
    """
    contentFilterTriggered: Maybe[Any] = MISSING
    """
    Whether a filter cut the reply.
    """
    cacheDetailsReported: Maybe[Any] = MISSING
    """
    Whether the provider gave cache counts.
    """
    acceptedPredictionTokens: Maybe[Any] = MISSING
    """
    Predicted tokens that the reply used.
    """
    rejectedPredictionTokens: Maybe[Any] = MISSING
    """
    Predicted tokens that it did not use.
    """
    maxPromptTokens: Maybe[Any] = MISSING
    """
    The limit on the prompt.
    """
    maxOutputTokens: Maybe[Any] = MISSING
    """
    The limit on the reply.
    """
    timeToFirstTokenMs: Maybe[Any] = MISSING
    """
    Milliseconds until the first token.
    """
    outputTtftMs: Maybe[Any] = MISSING
    """
    Milliseconds until the first token of output.
    """
    interTokenLatencyMs: Maybe[Any] = MISSING
    """
    Milliseconds between tokens.
    """
    availableToolCount: Maybe[Any] = MISSING
    """
    How many tools were on offer.
    """
    toolTokenCount: Maybe[Any] = MISSING
    """
    The tokens that their definitions took.
    """
    numToolCalls: Maybe[Any] = MISSING
    """
    How many tools the reply called.
    """
    toolCounts: Maybe[Any] = MISSING
    """
    The same, by tool.
    """
    customToolCallCount: Maybe[Any] = MISSING
    """
    How many of those were custom tools.
    """
    orphanToolCallCount: Maybe[Any] = MISSING
    """
    Tool calls that had no result.
    """
    unmatchedToolResultCount: Maybe[Any] = MISSING
    """
    Tool results that had no call.
    """
    modelDisplayName: Maybe[Any] = MISSING
    """
    The name shown for the model.
    """
    modelProvider: Maybe[Any] = MISSING
    """
    The model's vendor.
    """
    providerType: Maybe[Any] = MISSING
    """
    The kind of provider that served it.
    """
    isAuto: Maybe[Any] = MISSING
    """
    Whether Copilot chose the model.
    """
    isByok: Maybe[Any] = MISSING
    """
    Whether the user's own key paid for it.
    """
    byokKind: Maybe[Any] = MISSING
    """
    The kind of that key.
    """
    transport: Maybe[Any] = MISSING
    """
    How it was sent, such as `http`.
    """
    requestBodyBytes: Maybe[Any] = MISSING
    """
    The size of the request.
    """
    requestBodyWireBytes: Maybe[Any] = MISSING
    """
    Its size as it was sent.
    """
    requestBodyEncoding: Maybe[Any] = MISSING
    """
    Its compression.
    """
    frontierSource: Maybe[Any] = MISSING
    """
    A mark of Copilot's own. Its meaning is unconfirmed.
    """
    rte: Maybe[Any] = MISSING
    """
    A flag of Copilot's own. Its meaning is unconfirmed.
    """


class SafeOutputErrorPayload(SafeOutputPayload):
    """
    A write failed.
    """

    errors: Maybe[list[Any]] = MISSING
    """
    Each failure.
    """


class SubagentCompletedPayload(SubagentOutcomeFields):
    """
    A sub-agent finished.
    """

    firstDispatchedModel: Maybe[str | None] = MISSING
    """
    The model of its first request.
    """
    cancelled: Maybe[bool | None] = MISSING
    """
    Whether it was stopped.
    """
    modelSelectionSource: Maybe[Any] = MISSING
    """
    What chose the model.
    """


class SubagentConfiguredPayload(SubagentFields):
    """
    A sub-agent's settings.
    """

    contextTier: Maybe[Any] = MISSING
    """
    Its context window tier.
    """
    reasoningEffort: Maybe[Any] = MISSING
    """
    Its reasoning effort.
    """
    multiTurn: Maybe[Any] = MISSING
    """
    Whether it takes further turns.
    """


class SubagentFailedPayload(SubagentOutcomeFields):
    """
    A sub-agent failed.
    """

    errorCode: Maybe[Any] = MISSING
    """
    The cause, such as `SUBAGENT_MODEL_UNAVAILABLE`.
    """
    error: Maybe[Any] = MISSING
    """
    The engine's account of it.
    """


class TokenUsagePayload(EarlyRecordFields):
    """
    One model request, projected from the proxy's record.
    """

    provider: Maybe[str] = MISSING
    """
    The adapter that served the call.
    """
    model: Maybe[str] = MISSING
    """
    The model that served the call.
    """
    purpose: Maybe[str] = MISSING
    """
    Who made the request: an agent, or AWF itself. Absent means unknown. Known values: `agent`, `subagent`, `routing_classification`.
    """
    agentName: Maybe[str] = MISSING
    """
    The sub-agent definition that the caller declared.
    """
    callerSource: Maybe[Literal["awf", "caller_header"]] = MISSING
    """
    Who set the purpose.
    """
    path: Maybe[str] = MISSING
    """
    The request's URL path and query.
    """
    xInitiator: Maybe[str] = MISSING
    """
    The `X-Initiator` header. It does not tell main from sub-agent.
    """
    requestId: Maybe[str] = MISSING
    """
    The request's id. It can repeat.
    """
    status: Maybe[int] = MISSING
    """
    The response's status.
    """
    aic: Maybe[int | float] = MISSING
    """
    What this call cost, in AI credits. Absent means unpriced.
    """
    totalAic: Maybe[int | float] = MISSING
    """
    The proxy process's running total.
    """
    premiumRequests: Maybe[int | float] = MISSING
    """
    Premium requests charged. AWF does not write it.
    """
    durationMs: Maybe[int | float] = MISSING
    """
    Milliseconds from the request's start to the response's end.
    """
    steering: Annotated[Maybe[Steering | OtherSteering], Field(union_mode="left_to_right")] = (
        MISSING
    )
    """
    A budget notice added to this request.
    """
    steeringDelivery: Annotated[
        Maybe[SteeringDelivery | OtherSteeringDelivery], Field(union_mode="left_to_right")
    ] = MISSING
    """
    The delivery of a budget notice.
    """
    usage: Maybe[Usage | None] = MISSING
    """
    The token counts.
    """

    @property
    def caller(self) -> Caller | None:
        """Who the line itself says made the request. None if it does not say."""
        return payload_caller(self)


class ToolCompletePayload(ToolFields):
    """
    A tool returned.
    """

    success: Maybe[bool] = MISSING
    """
    Whether it succeeded.
    """
    output: Maybe[Any] = MISSING
    """
    Its output.
    """
    result: Maybe[Any] = MISSING
    """
    Its result.
    """
    error: Maybe[Any] = MISSING
    """
    Its error.
    """
    durationMs: Maybe[int | float] = MISSING
    """
    Milliseconds that it ran.
    """
    exitCode: Maybe[int | float | None] = MISSING
    """
    The command's exit status.
    """
    status: Maybe[str] = MISSING
    """
    How it ended.
    """
    isError: Maybe[bool] = MISSING
    """
    Whether the result is an error.
    """
    taskId: Maybe[str] = MISSING
    """
    The background task.
    """
    taskType: Maybe[str] = MISSING
    """
    The background task's kind.
    """
    workflowName: Maybe[str] = MISSING
    """
    The workflow that it started.
    """
    workflowRunId: Maybe[str] = MISSING
    """
    That workflow's run.
    """
    outputTruncated: Maybe[Any] = MISSING
    """
    Whether the engine cut the output.
    """
    structuredContent: Maybe[Any] = MISSING
    """
    Its result as data.
    """
    fileEdits: Maybe[Any] = MISSING
    """
    The files that it changed.
    """


class UsageRecordPayload(MappingModel):
    """
    One model request as Copilot saw it, copied whole. It overlaps with the proxy's records. A sub-agent's has the envelope's agentId.
    """

    usage: Maybe[RecordedUsage | None] = MISSING
    """
    The request.
    """


class UsageReportPayload(TokenUsagePayload, EngineContext):
    """
    Usage from a source other than the agent's or detection's proxy log. It can overlap with other figures.
    """

    stepIndex: Maybe[int] = MISSING
    """
    The engine's step.
    """

    @property
    def caller(self) -> Caller | None:
        """Who the line itself says made the request. None if it does not say."""
        return payload_caller(self)


class FirewallTokenUsageEvent(SessionEvent):
    """
    A `firewall.token_usage` event.
    """

    type: Literal["firewall.token_usage"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: TokenUsagePayload

    @property
    def caller(self) -> Caller | None:
        """Who the line itself says made the request. None if it does not say."""
        return self.data.caller


class UsageReportEvent(SessionEvent):
    """
    A `usage.report` event.
    """

    type: Literal["usage.report"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: UsageReportPayload

    @property
    def caller(self) -> Caller | None:
        """Who the line itself says made the request. None if it does not say."""
        return self.data.caller


class FirewallHttpAccessEvent(SessionEvent):
    """
    A `firewall.http_access` event.
    """

    type: Literal["firewall.http_access"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: HttpAccessPayload


class FirewallEvent(SessionEvent):
    """
    A `firewall.event` event.
    """

    type: Literal["firewall.event"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: FirewallEventPayload


class FirewallSteeringEvent(SessionEvent):
    """
    A `firewall.steering` event.
    """

    type: Literal["firewall.steering"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: FirewallSteeringPayload


class FirewallUpstreamErrorEvent(SessionEvent):
    """
    A `firewall.upstream_error` event.
    """

    type: Literal["firewall.upstream_error"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: UpstreamErrorPayload


class FirewallModelRoutingEvent(SessionEvent):
    """
    A `firewall.model_routing` event.
    """

    type: Literal["firewall.model_routing"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ModelRoutingPayload


class SubagentStartedEvent(SessionEvent):
    """
    A `subagent.started` event.
    """

    type: Literal["subagent.started"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SubagentStartedPayload


class SubagentConfiguredEvent(SessionEvent):
    """
    A `subagent.configured` event.
    """

    type: Literal["subagent.configured"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SubagentConfiguredPayload


class SubagentSelectedEvent(SessionEvent):
    """
    A `subagent.selected` event.
    """

    type: Literal["subagent.selected"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SubagentSelectedPayload


class SubagentRequestEvent(SessionEvent):
    """
    A `subagent.request` event.
    """

    type: Literal["subagent.request"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SubagentRequestPayload


class SubagentCompletedEvent(SessionEvent):
    """
    A `subagent.completed` event.
    """

    type: Literal["subagent.completed"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SubagentCompletedPayload


class SubagentFailedEvent(SessionEvent):
    """
    A `subagent.failed` event.
    """

    type: Literal["subagent.failed"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SubagentFailedPayload


class SessionFormatEvent(SessionEvent):
    """
    A `session.format` event.
    """

    type: Literal["session.format"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SessionFormatPayload


class SessionInitEvent(SessionEvent):
    """
    A `session.init` event.
    """

    type: Literal["session.init"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SessionStartPayload


class SessionStartEvent(SessionEvent):
    """
    A `session.start` event.
    """

    type: Literal["session.start"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SessionStartPayload


class SessionErrorEvent(SessionEvent):
    """
    A `session.error` event.
    """

    type: Literal["session.error"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SessionErrorPayload


class SessionInfoEvent(SessionEvent):
    """
    A `session.info` event.
    """

    type: Literal["session.info"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SessionInfoPayload


class SessionTaskCompleteEvent(SessionEvent):
    """
    A `session.task_complete` event.
    """

    type: Literal["session.task_complete"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: TaskCompletePayload


class SessionCollectionWarningEvent(SessionEvent):
    """
    A `session.collection_warning` event.
    """

    type: Literal["session.collection_warning"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: CollectionWarningPayload


class SessionCollectionEvent(SessionEvent):
    """
    A `session.collection` event.
    """

    type: Literal["session.collection"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: CollectionPayload


class WorkflowInfoEvent(SessionEvent):
    """
    A `workflow.info` event.
    """

    type: Literal["workflow.info"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: WorkflowInfoPayload


class WorkflowJobResultEvent(SessionEvent):
    """
    A `workflow.job_result` event.
    """

    type: Literal["workflow.job_result"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: JobResultPayload


class WorkflowRunStartedEvent(SessionEvent):
    """
    A `workflow.run_started` event.
    """

    type: Literal["workflow.run_started"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: WorkflowRunStartedPayload


class WorkflowRunUpdatedEvent(SessionEvent):
    """
    A `workflow.run_updated` event.
    """

    type: Literal["workflow.run_updated"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: WorkflowRunUpdatedPayload


class WorkflowRunSettledEvent(SessionEvent):
    """
    A `workflow.run_settled` event.
    """

    type: Literal["workflow.run_settled"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: WorkflowRunSettledPayload


class PromptSystemEvent(SessionEvent):
    """
    A `prompt.system` event.
    """

    type: Literal["prompt.system"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: PromptPayload


class PromptUserEvent(SessionEvent):
    """
    A `prompt.user` event.
    """

    type: Literal["prompt.user"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: PromptPayload


class UserMessageEvent(SessionEvent):
    """
    A `user.message` event.
    """

    type: Literal["user.message"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: MessagePayload


class AssistantMessageEvent(SessionEvent):
    """
    A `assistant.message` event.
    """

    type: Literal["assistant.message"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: MessagePayload


class AssistantReasoningEvent(SessionEvent):
    """
    A `assistant.reasoning` event.
    """

    type: Literal["assistant.reasoning"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: MessagePayload


class AssistantRefusalEvent(SessionEvent):
    """
    A `assistant.refusal` event.
    """

    type: Literal["assistant.refusal"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: RefusalPayload


class AssistantMessageUpdateEvent(SessionEvent):
    """
    A `assistant.message_update` event.
    """

    type: Literal["assistant.message_update"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: MessageUpdatePayload


class ToolExecutionStartEvent(SessionEvent):
    """
    A `tool.execution_start` event.
    """

    type: Literal["tool.execution_start"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ToolStartPayload


class ToolExecutionUpdateEvent(SessionEvent):
    """
    A `tool.execution_update` event.
    """

    type: Literal["tool.execution_update"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ToolUpdatePayload


class ToolExecutionCompleteEvent(SessionEvent):
    """
    A `tool.execution_complete` event.
    """

    type: Literal["tool.execution_complete"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ToolCompletePayload


class DynamicWorkflowsTaskStartedEvent(SessionEvent):
    """
    A `dynamicWorkflows.task_started` event.
    """

    type: Literal["dynamicWorkflows.task_started"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: DynamicWorkflowPayload


class DynamicWorkflowsTaskProgressEvent(SessionEvent):
    """
    A `dynamicWorkflows.task_progress` event.
    """

    type: Literal["dynamicWorkflows.task_progress"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: DynamicWorkflowPayload


class DynamicWorkflowsTaskUpdatedEvent(SessionEvent):
    """
    A `dynamicWorkflows.task_updated` event.
    """

    type: Literal["dynamicWorkflows.task_updated"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: DynamicWorkflowPayload


class DynamicWorkflowsTaskNotificationEvent(SessionEvent):
    """
    A `dynamicWorkflows.task_notification` event.
    """

    type: Literal["dynamicWorkflows.task_notification"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: DynamicWorkflowPayload


class DynamicWorkflowsBackgroundTasksChangedEvent(SessionEvent):
    """
    A `dynamicWorkflows.background_tasks_changed` event.
    """

    type: Literal["dynamicWorkflows.background_tasks_changed"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: DynamicWorkflowPayload


class SkillInventoryEvent(SessionEvent):
    """
    A `skill.inventory` event.
    """

    type: Literal["skill.inventory"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SkillInventoryPayload


class SkillConflictEvent(SessionEvent):
    """
    A `skill.conflict` event.
    """

    type: Literal["skill.conflict"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SkillConflictPayload


class SkillInvokedEvent(SessionEvent):
    """
    A `skill.invoked` event.
    """

    type: Literal["skill.invoked"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SkillInvokedPayload


class SkillContextDeliveredRefEvent(SessionEvent):
    """
    A `skill.context_delivered_ref` event.
    """

    type: Literal["skill.context_delivered_ref"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SkillContextPayload


class PluginInstallationEvent(SessionEvent):
    """
    A `plugin.installation` event.
    """

    type: Literal["plugin.installation"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: PluginInstallationPayload


class ModelInventoryEvent(SessionEvent):
    """
    A `model.inventory` event.
    """

    type: Literal["model.inventory"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ModelInventoryPayload


class ModelConfigEvent(SessionEvent):
    """
    A `model.config` event.
    """

    type: Literal["model.config"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ModelConfigPayload


class ModelBaselineEstimateEvent(SessionEvent):
    """
    A `model.baseline_estimate` event.
    """

    type: Literal["model.baseline_estimate"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: BaselineEstimatePayload


class ModelResolutionEvent(SessionEvent):
    """
    A `model.resolution` event.
    """

    type: Literal["model.resolution"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ModelResolutionPayload


class ModelRoutingOutcomeEvent(SessionEvent):
    """
    A `model_routing.outcome` event.
    """

    type: Literal["model_routing.outcome"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: RoutingOutcomePayload


class ModelEndpointMismatchEvent(SessionEvent):
    """
    A `model_endpoint.mismatch` event.
    """

    type: Literal["model_endpoint.mismatch"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EndpointMismatchPayload


class McpRpcRequestEvent(SessionEvent):
    """
    A `mcp.rpc.request` event.
    """

    type: Literal["mcp.rpc.request"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: McpCallPayload


class McpRpcResponseEvent(SessionEvent):
    """
    A `mcp.rpc.response` event.
    """

    type: Literal["mcp.rpc.response"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: McpCallPayload


class McpToolCallEvent(SessionEvent):
    """
    A `mcp.tool_call` event.
    """

    type: Literal["mcp.tool_call"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: McpCallPayload


class McpDifcFilteredEvent(SessionEvent):
    """
    A `mcp.difc.filtered` event.
    """

    type: Literal["mcp.difc.filtered"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: McpCallPayload


class McpGuardBlockedEvent(SessionEvent):
    """
    A `mcp.guard.blocked` event.
    """

    type: Literal["mcp.guard.blocked"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: McpCallPayload


class McpEvent(SessionEvent):
    """
    A `mcp.event` event.
    """

    type: Literal["mcp.event"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: McpEventPayload


class McpConfigurationEvent(SessionEvent):
    """
    A `mcp.configuration` event.
    """

    type: Literal["mcp.configuration"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: McpConfigurationPayload


class McpCliAuditEvent(SessionEvent):
    """
    A `mcp.cli_audit` event.
    """

    type: Literal["mcp.cli_audit"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: McpCliAuditPayload


class GithubApiRateLimitEvent(SessionEvent):
    """
    A `github_api.rate_limit` event.
    """

    type: Literal["github_api.rate_limit"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: RateLimitPayload


class OtelLogEvent(SessionEvent):
    """
    A `otel.log` event.
    """

    type: Literal["otel.log"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: OtelPayload


class OtelSpanEvent(SessionEvent):
    """
    A `otel.span_event` event.
    """

    type: Literal["otel.span_event"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: OtelPayload


class AgentExecutionEvent(SessionEvent):
    """
    A `agent.execution` event.
    """

    type: Literal["agent.execution"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: AgentExecutionPayload


class ExecutionResultEvent(SessionEvent):
    """
    A `execution.result` event.
    """

    type: Literal["execution.result"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ExecutionResultPayload


class DetectionResultEvent(SessionEvent):
    """
    A `detection.result` event.
    """

    type: Literal["detection.result"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: DetectionResultPayload


class GuardrailAdmissionEvent(SessionEvent):
    """
    A `guardrail.admission` event.
    """

    type: Literal["guardrail.admission"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: AdmissionPayload


class GuardrailDailyAicEvent(SessionEvent):
    """
    A `guardrail.daily_aic` event.
    """

    type: Literal["guardrail.daily_aic"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: DailyCreditsPayload


class SafeOutputRequestEvent(SessionEvent):
    """
    A `safe_output.request` event.
    """

    type: Literal["safe_output.request"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SafeOutputPayload


class SafeOutputResultEvent(SessionEvent):
    """
    A `safe_output.result` event.
    """

    type: Literal["safe_output.result"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SafeOutputPayload


class SafeOutputOutcomeEvent(SessionEvent):
    """
    A `safe_output.outcome` event.
    """

    type: Literal["safe_output.outcome"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SafeOutputPayload


class SafeOutputErrorEvent(SessionEvent):
    """
    A `safe_output.error` event.
    """

    type: Literal["safe_output.error"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SafeOutputErrorPayload


class ExperimentStateEvent(SessionEvent):
    """
    A `experiment.state` event.
    """

    type: Literal["experiment.state"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ExperimentStatePayload


class ExperimentAssignmentEvent(SessionEvent):
    """
    A `experiment.assignment` event.
    """

    type: Literal["experiment.assignment"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ExperimentAssignmentPayload


class GraderManifestEvent(SessionEvent):
    """
    A `grader.manifest` event.
    """

    type: Literal["grader.manifest"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: GraderManifestPayload


class EvalResultEvent(SessionEvent):
    """
    A `eval.result` event.
    """

    type: Literal["eval.result"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EvalResultPayload


class HarnessAttemptEvent(SessionEvent):
    """
    A `harness.attempt` event.
    """

    type: Literal["harness.attempt"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: HarnessAttemptPayload


class HarnessRetryEvent(SessionEvent):
    """
    A `harness.retry` event.
    """

    type: Literal["harness.retry"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: HarnessRetryPayload


class HarnessDecisionEvent(SessionEvent):
    """
    A `harness.decision` event.
    """

    type: Literal["harness.decision"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: HarnessDecisionPayload


class EngineRetryEvent(SessionEvent):
    """
    A `engine.retry` event.
    """

    type: Literal["engine.retry"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EngineRetryPayload


class GateDecisionEvent(SessionEvent):
    """
    A `gate.decision` event.
    """

    type: Literal["gate.decision"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: GateDecisionPayload


class GateItemDecisionEvent(SessionEvent):
    """
    A `gate.item_decision` event.
    """

    type: Literal["gate.item_decision"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: GateItemDecisionPayload


class MemoryPushEvent(SessionEvent):
    """
    A `memory.push` event.
    """

    type: Literal["memory.push"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: MemoryPushPayload


class DurableRestoreEvent(SessionEvent):
    """
    A `durable.restore` event.
    """

    type: Literal["durable.restore"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: DurableStatePayload


class DurableSessionEvent(SessionEvent):
    """
    A `durable.session` event.
    """

    type: Literal["durable.session"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: DurableStatePayload


class AssistantMessageDeltaEvent(SessionEvent):
    """
    A `assistant.message_delta` event.
    """

    type: Literal["assistant.message_delta"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class AssistantReasoningDeltaEvent(SessionEvent):
    """
    A `assistant.reasoning_delta` event.
    """

    type: Literal["assistant.reasoning_delta"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class AssistantTurnStartEvent(SessionEvent):
    """
    A `assistant.turn_start` event.
    """

    type: Literal["assistant.turn_start"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class AssistantTurnEndEvent(SessionEvent):
    """
    A `assistant.turn_end` event.
    """

    type: Literal["assistant.turn_end"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class SystemMessageEvent(SessionEvent):
    """
    A `system.message` event.
    """

    type: Literal["system.message"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class SessionModeChangedEvent(SessionEvent):
    """
    A `session.mode_changed` event.
    """

    type: Literal["session.mode_changed"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class TurnStartedEvent(SessionEvent):
    """
    A `turn.started` event.
    """

    type: Literal["turn.started"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class TurnCompletedEvent(SessionEvent):
    """
    A `turn.completed` event.
    """

    type: Literal["turn.completed"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class PermissionRequestedEvent(SessionEvent):
    """
    A `permission.requested` event.
    """

    type: Literal["permission.requested"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class PermissionCompletedEvent(SessionEvent):
    """
    A `permission.completed` event.
    """

    type: Literal["permission.completed"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class ModelCallFinalResultEvent(SessionEvent):
    """
    A `model.call_final_result` event.
    """

    type: Literal["model.call_final_result"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class PiSubagentDispatchEvent(SessionEvent):
    """
    A `pi.subagent_dispatch` event.
    """

    type: Literal["pi.subagent_dispatch"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class PiSubagentEvent(SessionEvent):
    """
    A `pi.subagent_event` event.
    """

    type: Literal["pi.subagent_event"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class PiSubagentResultEvent(SessionEvent):
    """
    A `pi.subagent_result` event.
    """

    type: Literal["pi.subagent_result"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class WorkflowPrCheckoutRevisionEvent(SessionEvent):
    """
    A `workflow.pr_checkout_revision` event.
    """

    type: Literal["workflow.pr_checkout_revision"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: PrCheckoutRevisionPayload


class SessionUsageRecordEvent(SessionEvent):
    """
    A `session.usage_record` event.
    """

    type: Literal["session.usage_record"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: UsageRecordPayload


class RoutingObservationEvent(SessionEvent):
    """
    A `routing.observation` event.
    """

    type: Literal["routing.observation"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: RoutingObservationPayload


class SessionCheckpointEvent(SessionEvent):
    """
    A `session.checkpoint` event.
    """

    type: Literal["session.checkpoint"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: CheckpointPayload


class SessionModelChangeEvent(SessionEvent):
    """
    A `session.model_change` event.
    """

    type: Literal["session.model_change"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ModelChangePayload


class SessionResumeEvent(SessionEvent):
    """
    A `session.resume` event.
    """

    type: Literal["session.resume"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EngineNoticePayload


class SessionUsageCheckpointEvent(SessionEvent):
    """
    A `session.usage_checkpoint` event.
    """

    type: Literal["session.usage_checkpoint"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EngineNoticePayload


class TokenUsageRecord(ContractModel):
    """
    One line of the AWF proxy's token-usage.jsonl: one model request.
    """

    field_schema: Annotated[Maybe[str], Field(alias="_schema")] = MISSING
    """
    The AWF release that wrote the record, not a format version. Absent up to v0.25.20.
    """
    timestamp: str
    """
    When the response ended.
    """
    event: Maybe[Literal["token_usage"]] = MISSING
    """
    What the line is. Absent before v0.25.55.
    """
    request_id: str
    """
    The request's id. A client may choose it, so it can repeat.
    """
    purpose: Maybe[str] = MISSING
    """
    Who made the request: an agent, or AWF itself. Absent means unknown. Known values: `agent`, `subagent`, `routing_classification`.
    """
    agent_name: Maybe[str] = MISSING
    """
    The sub-agent definition that the caller declared.
    """
    caller_source: Maybe[Literal["awf", "caller_header"]] = MISSING
    """
    Who set the purpose.
    """
    provider: str
    """
    The adapter that served the call, such as `anthropic`, `openai`, `copilot`, `gemini` or `vertex`.
    """
    model: str
    """
    The model named by the response, else by the request.
    """
    path: str
    """
    The request's URL path and query.
    """
    status: int
    """
    The response's status.
    """
    streaming: bool
    """
    Whether the response was an event stream or a WebSocket.
    """
    input_tokens: int
    """
    Prompt tokens. Whether they include the cache counts varies by request.
    """
    output_tokens: int
    """
    Generated tokens.
    """
    cache_read_tokens: int
    """
    Prompt tokens read from the provider's cache.
    """
    cache_write_tokens: int
    """
    Prompt tokens written to the provider's cache.
    """
    reasoning_tokens: Maybe[int] = MISSING
    """
    Tokens spent on reasoning.
    """
    duration_ms: int | float
    """
    Milliseconds from the request's start to the response's end.
    """
    response_bytes: Maybe[int] = MISSING
    """
    The size of the response.
    """
    x_initiator: Maybe[str] = MISSING
    """
    The `X-Initiator` header, usually `agent` or `user`. It does not tell main from sub-agent.
    """
    billing: Maybe[Billing] = MISSING
    """
    Quota and rate-limit headers of the response.
    """
    steering: Maybe[Steering] = MISSING
    """
    A budget notice added to this request.
    """
    steering_delivery: Maybe[SteeringDelivery] = MISSING
    """
    The delivery of a budget notice.
    """
    requested_endpoint: Maybe[str] = MISSING
    """
    The wire API that the client called, when the proxy translated it.
    """
    upstream_endpoint: Maybe[str] = MISSING
    """
    The wire API that the proxy called in its place.
    """
    model_fallback: Maybe[ModelFallback] = MISSING
    """
    Present when a fallback model served the call.
    """
    ai_credits_this_response: Maybe[int | float] = MISSING
    """
    What this call cost. Absent means unpriced, not free.
    """
    ai_credits_total: Maybe[int | float] = MISSING
    """
    The proxy process's running total, this call included.
    """
    ai_credits_pricing_source: Maybe[str] = MISSING
    """
    Where the price came from, such as `curated`.
    """
    ai_credits_pricing_tier: Maybe[str] = MISSING
    """
    The price tier, such as `default` or `long_context`.
    """
    ai_credits_pricing_observed_at: Maybe[str] = MISSING
    """
    When the price was fetched.
    """
    ai_credits_pricing_api_version: Maybe[str] = MISSING
    """
    The version of the price source.
    """
    ai_credits_pricing_discount_percent: Maybe[int | float] = MISSING
    """
    A promotion's discount.
    """
    ai_credits_accounting_policy: Maybe[str] = MISSING
    """
    How the price was chosen, such as `concrete_model`.
    """
    ai_credits_fallback_pricing_used: Maybe[bool] = MISSING
    """
    Whether the price is a stand-in.
    """
    ai_credits_dynamic_selector: Maybe[str] = MISSING
    """
    The selector that picked the model, such as `auto`.
    """
    ai_credits_pricing_catalog_id: Maybe[str] = MISSING
    """
    The price catalogue.
    """
    ai_credits_pricing_catalog_version: Maybe[str] = MISSING
    """
    The price catalogue's revision.
    """
    ai_credits_pricing_estimate: Maybe[PricingEstimate] = MISSING
    """
    How an estimated price was reached.
    """
    effective_tokens_this_response: Maybe[int | float] = MISSING
    """
    This call's weighted tokens. Deprecated.
    """
    effective_tokens_total: Maybe[int | float] = MISSING
    """
    The running total of weighted tokens. Deprecated.
    """
    model_multiplier: Maybe[int | float] = MISSING
    """
    The model's weight in effective tokens. Deprecated.
    """
    if TYPE_CHECKING:
        _alias_of_field_schema: InitVar[Maybe[str]] = Field(default=MISSING, alias="_schema")

    @property
    def caller(self) -> Caller | None:
        """Who the line itself says made the request. None if it does not say."""
        return record_caller(self)


class AgentMetrics(ContractModel):
    """
    One agent's usage as the engine counts it. It overlaps with the proxy's records.
    """

    agentName: Maybe[str] = MISSING
    """
    The sub-agent's definition.
    """
    agentDisplayName: Maybe[str] = MISSING
    """
    The name shown for this invocation.
    """
    totalNanoAiu: Maybe[int | float] = MISSING
    """
    The cost; 10^9 is one credit.
    """
    totalApiDurationMs: Maybe[int | float | None] = MISSING
    """
    Milliseconds spent in model requests.
    """
    modelMetrics: Maybe[dict[str, ModelMetrics]] = MISSING
    """
    Usage by model. An alias and its model can each hold a part.
    """


class GraderResultPayload(MeasurementFields):
    """
    What graders measured.
    """

    results: Maybe[list[Measurement]] = MISSING
    """
    Each grader's result.
    """
    run: Maybe[GraderRun | None] = MISSING
    """
    Counts over all graders.
    """
    version: Maybe[Any] = MISSING
    """
    The version of its format.
    """


class SessionResultPayload(EngineContext):
    """
    An engine's summary. It may repeat, and does not imply success.
    """

    sourceEngine: Maybe[str] = MISSING
    """
    The engine.
    """
    numTurns: Maybe[int] = MISSING
    """
    How many turns were taken.
    """
    durationMs: Maybe[int | float] = MISSING
    """
    Milliseconds that the session ran.
    """
    totalCostUsd: Maybe[int | float] = MISSING
    """
    The engine's own figure for the cost.
    """
    status: Maybe[str] = MISSING
    """
    How the session ended.
    """
    sourceType: Maybe[str] = MISSING
    """
    The engine's own type for this event.
    """
    errors: Maybe[list[Any]] = MISSING
    """
    Errors that the engine reported.
    """
    permissionDenials: Maybe[list[Any]] = MISSING
    """
    Tool uses that were refused.
    """
    agentMetrics: Maybe[dict[str, AgentMetrics] | None] = MISSING
    """
    The engine's snapshot of each agent's usage, by agent id; the main agent's is `main`.
    """
    usage: Maybe[Usage | None] = MISSING
    """
    The engine's token counts.
    """


class SessionShutdownPayload(EngineContext):
    """
    The engine stopped.
    """

    shutdownType: Maybe[Any] = MISSING
    """
    Why, such as `routine`.
    """
    errorReason: Maybe[Any] = MISSING
    """
    What went wrong.
    """
    premiumRequests: Maybe[int | float | None] = MISSING
    """
    Premium requests charged.
    """
    totalNanoAiu: Maybe[int | float | None] = MISSING
    """
    The engine's figure for the cost; 10^9 is one credit.
    """
    totalApiDurationMs: Maybe[int | float | None] = MISSING
    """
    Milliseconds spent in model requests.
    """
    sessionStartTime: Maybe[Any] = MISSING
    """
    When the session began.
    """
    currentModel: Maybe[Any] = MISSING
    """
    The model in use at the end.
    """
    agentMetrics: Maybe[dict[str, AgentMetrics] | None] = MISSING
    """
    As on session.result.
    """
    modelMetrics: Maybe[dict[str, ModelMetrics] | None] = MISSING
    """
    The engine's usage by model, over all agents.
    """
    totalPremiumRequests: Maybe[Any] = MISSING
    """
    Copilot's own spelling of premiumRequests.
    """
    tokenDetails: Maybe[Any] = MISSING
    """
    The tokens of the whole session, by kind.
    """
    currentTokens: Maybe[Any] = MISSING
    """
    The tokens in the context at the end.
    """
    systemTokens: Maybe[Any] = MISSING
    """
    Those of the system prompt.
    """
    toolDefinitionsTokens: Maybe[Any] = MISSING
    """
    Those of the tools' definitions.
    """
    conversationTokens: Maybe[Any] = MISSING
    """
    Those of the conversation.
    """
    codeChanges: Maybe[Any] = MISSING
    """
    The lines and files that were changed.
    """
    eventsFileSizeBytes: Maybe[Any] = MISSING
    """
    The size of Copilot's log of events.
    """


class SessionResultEvent(SessionEvent):
    """
    A `session.result` event.
    """

    type: Literal["session.result"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SessionResultPayload


class SessionShutdownEvent(SessionEvent):
    """
    A `session.shutdown` event.
    """

    type: Literal["session.shutdown"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SessionShutdownPayload


class GraderResultEvent(SessionEvent):
    """
    A `grader.result` event.
    """

    type: Literal["grader.result"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: GraderResultPayload


class OtherEvent(SessionEvent):
    """An event of a type that the contract does not describe."""

    if TYPE_CHECKING:
        # Any string, really. As `str` it would stay in the union whatever `type` is compared with.
        type: Literal["<another type>"]
    data: dict[str, Any]


AnyEvent = (
    OtherEvent
    | FirewallTokenUsageEvent
    | UsageReportEvent
    | FirewallHttpAccessEvent
    | FirewallEvent
    | FirewallSteeringEvent
    | FirewallUpstreamErrorEvent
    | FirewallModelRoutingEvent
    | SubagentStartedEvent
    | SubagentConfiguredEvent
    | SubagentSelectedEvent
    | SubagentRequestEvent
    | SubagentCompletedEvent
    | SubagentFailedEvent
    | SessionFormatEvent
    | SessionInitEvent
    | SessionStartEvent
    | SessionResultEvent
    | SessionShutdownEvent
    | SessionErrorEvent
    | SessionInfoEvent
    | SessionTaskCompleteEvent
    | SessionCollectionWarningEvent
    | SessionCollectionEvent
    | WorkflowInfoEvent
    | WorkflowJobResultEvent
    | WorkflowRunStartedEvent
    | WorkflowRunUpdatedEvent
    | WorkflowRunSettledEvent
    | PromptSystemEvent
    | PromptUserEvent
    | UserMessageEvent
    | AssistantMessageEvent
    | AssistantReasoningEvent
    | AssistantRefusalEvent
    | AssistantMessageUpdateEvent
    | ToolExecutionStartEvent
    | ToolExecutionUpdateEvent
    | ToolExecutionCompleteEvent
    | DynamicWorkflowsTaskStartedEvent
    | DynamicWorkflowsTaskProgressEvent
    | DynamicWorkflowsTaskUpdatedEvent
    | DynamicWorkflowsTaskNotificationEvent
    | DynamicWorkflowsBackgroundTasksChangedEvent
    | SkillInventoryEvent
    | SkillConflictEvent
    | SkillInvokedEvent
    | SkillContextDeliveredRefEvent
    | PluginInstallationEvent
    | ModelInventoryEvent
    | ModelConfigEvent
    | ModelBaselineEstimateEvent
    | ModelResolutionEvent
    | ModelRoutingOutcomeEvent
    | ModelEndpointMismatchEvent
    | McpRpcRequestEvent
    | McpRpcResponseEvent
    | McpToolCallEvent
    | McpDifcFilteredEvent
    | McpGuardBlockedEvent
    | McpEvent
    | McpConfigurationEvent
    | McpCliAuditEvent
    | GithubApiRateLimitEvent
    | OtelLogEvent
    | OtelSpanEvent
    | AgentExecutionEvent
    | ExecutionResultEvent
    | DetectionResultEvent
    | GuardrailAdmissionEvent
    | GuardrailDailyAicEvent
    | SafeOutputRequestEvent
    | SafeOutputResultEvent
    | SafeOutputOutcomeEvent
    | SafeOutputErrorEvent
    | ExperimentStateEvent
    | ExperimentAssignmentEvent
    | GraderManifestEvent
    | GraderResultEvent
    | EvalResultEvent
    | HarnessAttemptEvent
    | HarnessRetryEvent
    | HarnessDecisionEvent
    | EngineRetryEvent
    | GateDecisionEvent
    | GateItemDecisionEvent
    | MemoryPushEvent
    | DurableRestoreEvent
    | DurableSessionEvent
    | AssistantMessageDeltaEvent
    | AssistantReasoningDeltaEvent
    | AssistantTurnStartEvent
    | AssistantTurnEndEvent
    | SystemMessageEvent
    | SessionModeChangedEvent
    | TurnStartedEvent
    | TurnCompletedEvent
    | PermissionRequestedEvent
    | PermissionCompletedEvent
    | ModelCallFinalResultEvent
    | PiSubagentDispatchEvent
    | PiSubagentEvent
    | PiSubagentResultEvent
    | WorkflowPrCheckoutRevisionEvent
    | SessionUsageRecordEvent
    | RoutingObservationEvent
    | SessionCheckpointEvent
    | SessionModelChangeEvent
    | SessionResumeEvent
    | SessionUsageCheckpointEvent
)
