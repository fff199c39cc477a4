# Generated from schemas/ by `python -m tools.generate`. Do not edit.
from typing import TYPE_CHECKING, Any, Literal

from pydantic import MISSING

from aw_contract_models.models import (
    AdmissionPayload,
    AgentExecutionEvent,
    AgentExecutionPayload,
    AgentMetrics,
    AssistantMessageDeltaEvent,
    AssistantMessageEvent,
    AssistantMessageUpdateEvent,
    AssistantReasoningDeltaEvent,
    AssistantReasoningEvent,
    AssistantRefusalEvent,
    AssistantTurnEndEvent,
    AssistantTurnStartEvent,
    Attempt,
    BackgroundTask,
    BaselineEstimatePayload,
    Billing,
    CollectedSource,
    CollectionPayload,
    CollectionWarningPayload,
    DailyCreditsPayload,
    DetectionResultEvent,
    DetectionResultPayload,
    DurableRestoreEvent,
    DurableSessionEvent,
    DurableStatePayload,
    DynamicWorkflowPayload,
    DynamicWorkflowsBackgroundTasksChangedEvent,
    DynamicWorkflowsTaskNotificationEvent,
    DynamicWorkflowsTaskProgressEvent,
    DynamicWorkflowsTaskStartedEvent,
    DynamicWorkflowsTaskUpdatedEvent,
    EndpointMismatchPayload,
    EngineContext,
    EnginePayload,
    EngineRetryEvent,
    EngineRetryPayload,
    EvalResultEvent,
    EvalResultPayload,
    ExecutionResultEvent,
    ExecutionResultPayload,
    ExperimentAssignmentEvent,
    ExperimentAssignmentPayload,
    ExperimentStateEvent,
    ExperimentStatePayload,
    FallbackFailure,
    FirewallEvent,
    FirewallEventPayload,
    FirewallHttpAccessEvent,
    FirewallModelRoutingEvent,
    FirewallSteeringEvent,
    FirewallSteeringPayload,
    FirewallTokenUsageEvent,
    FirewallUpstreamErrorEvent,
    GateCounts,
    GateDecisionEvent,
    GateDecisionPayload,
    GateItem,
    GateItemDecisionEvent,
    GateItemDecisionPayload,
    GithubApiRateLimitEvent,
    GraderManifestEvent,
    GraderManifestPayload,
    GraderResultEvent,
    GraderResultPayload,
    GuardrailAdmissionEvent,
    GuardrailDailyAicEvent,
    HarnessAttemptEvent,
    HarnessAttemptPayload,
    HarnessDecisionEvent,
    HarnessDecisionPayload,
    HarnessRetryEvent,
    HarnessRetryPayload,
    HttpAccessPayload,
    JobResultPayload,
    McpCallPayload,
    McpCliAuditEvent,
    McpCliAuditPayload,
    McpConfigurationEvent,
    McpConfigurationPayload,
    McpDifcFilteredEvent,
    McpEvent,
    McpEventPayload,
    McpGuardBlockedEvent,
    McpRpcRequestEvent,
    McpRpcResponseEvent,
    McpServer,
    McpToolCallEvent,
    MemoryPushEvent,
    MemoryPushPayload,
    MessagePayload,
    MessageUpdatePayload,
    ModelBaselineEstimateEvent,
    ModelCallFinalResultEvent,
    ModelConfigEvent,
    ModelConfigPayload,
    ModelEndpoint,
    ModelEndpointMismatchEvent,
    ModelFallback,
    ModelInventoryEvent,
    ModelInventoryPayload,
    ModelMetrics,
    ModelPolicy,
    ModelResolutionEvent,
    ModelResolutionPayload,
    ModelRoutingOutcomeEvent,
    ModelRoutingPayload,
    NativeUsage,
    OtelLogEvent,
    OtelPayload,
    OtelSpanEvent,
    PermissionCompletedEvent,
    PermissionRequestedEvent,
    PiSubagentDispatchEvent,
    PiSubagentEvent,
    PiSubagentResultEvent,
    PluginInstallationEvent,
    PluginInstallationPayload,
    PricingEstimate,
    PromptPayload,
    PromptSystemEvent,
    PromptUserEvent,
    Provenance,
    Quota,
    RankedChoice,
    RateLimitPayload,
    RefusalPayload,
    RequestMetrics,
    RetryQuestion,
    RoutingConfig,
    RoutingModel,
    RoutingOutcomePayload,
    SafeOutputErrorEvent,
    SafeOutputErrorPayload,
    SafeOutputOutcomeEvent,
    SafeOutputPayload,
    SafeOutputRequestEvent,
    SafeOutputResultEvent,
    SessionCollectionEvent,
    SessionCollectionWarningEvent,
    SessionErrorEvent,
    SessionErrorPayload,
    SessionEvent,
    SessionFormatEvent,
    SessionFormatPayload,
    SessionInfoEvent,
    SessionInfoPayload,
    SessionInitEvent,
    SessionModeChangedEvent,
    SessionResultEvent,
    SessionResultPayload,
    SessionShutdownEvent,
    SessionShutdownPayload,
    SessionStartEvent,
    SessionStartPayload,
    SessionTaskCompleteEvent,
    Skill,
    SkillConflictEvent,
    SkillConflictPayload,
    SkillContextDeliveredRefEvent,
    SkillContextPayload,
    SkillInventoryEvent,
    SkillInventoryPayload,
    SkillInvokedEvent,
    SkillInvokedPayload,
    Steering,
    SteeringDelivery,
    SubagentCompletedEvent,
    SubagentCompletedPayload,
    SubagentConfiguredEvent,
    SubagentConfiguredPayload,
    SubagentFailedEvent,
    SubagentFailedPayload,
    SubagentFields,
    SubagentOutcomeFields,
    SubagentRequestEvent,
    SubagentRequestPayload,
    SubagentSelectedEvent,
    SubagentSelectedPayload,
    SubagentStartedEvent,
    SubagentStartedPayload,
    SystemMessageEvent,
    TaskCompletePayload,
    TaskUsage,
    TokenUsagePayload,
    TokenUsageRecord,
    ToolCompletePayload,
    ToolExecutionCompleteEvent,
    ToolExecutionStartEvent,
    ToolExecutionUpdateEvent,
    ToolFields,
    ToolStartPayload,
    ToolUpdatePayload,
    TurnCompletedEvent,
    TurnStartedEvent,
    UpstreamErrorPayload,
    Usage,
    UsageReportEvent,
    UsageReportPayload,
    UserMessageEvent,
    WorkflowInfoEvent,
    WorkflowInfoPayload,
    WorkflowJobResultEvent,
    WorkflowProgress,
    WorkflowRunSettledEvent,
    WorkflowRunSettledPayload,
    WorkflowRunStartedEvent,
    WorkflowRunStartedPayload,
    WorkflowRunUpdatedEvent,
    WorkflowRunUpdatedPayload,
)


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
    | OtelSpanEvent
    | OtelLogEvent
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
)

__all__ = [
    "MISSING",
    "AdmissionPayload",
    "AgentExecutionEvent",
    "AgentExecutionPayload",
    "AgentMetrics",
    "AnyEvent",
    "AssistantMessageDeltaEvent",
    "AssistantMessageEvent",
    "AssistantMessageUpdateEvent",
    "AssistantReasoningDeltaEvent",
    "AssistantReasoningEvent",
    "AssistantRefusalEvent",
    "AssistantTurnEndEvent",
    "AssistantTurnStartEvent",
    "Attempt",
    "BackgroundTask",
    "BaselineEstimatePayload",
    "Billing",
    "CollectedSource",
    "CollectionPayload",
    "CollectionWarningPayload",
    "DailyCreditsPayload",
    "DetectionResultEvent",
    "DetectionResultPayload",
    "DurableRestoreEvent",
    "DurableSessionEvent",
    "DurableStatePayload",
    "DynamicWorkflowPayload",
    "DynamicWorkflowsBackgroundTasksChangedEvent",
    "DynamicWorkflowsTaskNotificationEvent",
    "DynamicWorkflowsTaskProgressEvent",
    "DynamicWorkflowsTaskStartedEvent",
    "DynamicWorkflowsTaskUpdatedEvent",
    "EndpointMismatchPayload",
    "EngineContext",
    "EnginePayload",
    "EngineRetryEvent",
    "EngineRetryPayload",
    "EvalResultEvent",
    "EvalResultPayload",
    "ExecutionResultEvent",
    "ExecutionResultPayload",
    "ExperimentAssignmentEvent",
    "ExperimentAssignmentPayload",
    "ExperimentStateEvent",
    "ExperimentStatePayload",
    "FallbackFailure",
    "FirewallEvent",
    "FirewallEventPayload",
    "FirewallHttpAccessEvent",
    "FirewallModelRoutingEvent",
    "FirewallSteeringEvent",
    "FirewallSteeringPayload",
    "FirewallTokenUsageEvent",
    "FirewallUpstreamErrorEvent",
    "GateCounts",
    "GateDecisionEvent",
    "GateDecisionPayload",
    "GateItem",
    "GateItemDecisionEvent",
    "GateItemDecisionPayload",
    "GithubApiRateLimitEvent",
    "GraderManifestEvent",
    "GraderManifestPayload",
    "GraderResultEvent",
    "GraderResultPayload",
    "GuardrailAdmissionEvent",
    "GuardrailDailyAicEvent",
    "HarnessAttemptEvent",
    "HarnessAttemptPayload",
    "HarnessDecisionEvent",
    "HarnessDecisionPayload",
    "HarnessRetryEvent",
    "HarnessRetryPayload",
    "HttpAccessPayload",
    "JobResultPayload",
    "McpCallPayload",
    "McpCliAuditEvent",
    "McpCliAuditPayload",
    "McpConfigurationEvent",
    "McpConfigurationPayload",
    "McpDifcFilteredEvent",
    "McpEvent",
    "McpEventPayload",
    "McpGuardBlockedEvent",
    "McpRpcRequestEvent",
    "McpRpcResponseEvent",
    "McpServer",
    "McpToolCallEvent",
    "MemoryPushEvent",
    "MemoryPushPayload",
    "MessagePayload",
    "MessageUpdatePayload",
    "ModelBaselineEstimateEvent",
    "ModelCallFinalResultEvent",
    "ModelConfigEvent",
    "ModelConfigPayload",
    "ModelEndpoint",
    "ModelEndpointMismatchEvent",
    "ModelFallback",
    "ModelInventoryEvent",
    "ModelInventoryPayload",
    "ModelMetrics",
    "ModelPolicy",
    "ModelResolutionEvent",
    "ModelResolutionPayload",
    "ModelRoutingOutcomeEvent",
    "ModelRoutingPayload",
    "NativeUsage",
    "OtelLogEvent",
    "OtelPayload",
    "OtelSpanEvent",
    "OtherEvent",
    "PermissionCompletedEvent",
    "PermissionRequestedEvent",
    "PiSubagentDispatchEvent",
    "PiSubagentEvent",
    "PiSubagentResultEvent",
    "PluginInstallationEvent",
    "PluginInstallationPayload",
    "PricingEstimate",
    "PromptPayload",
    "PromptSystemEvent",
    "PromptUserEvent",
    "Provenance",
    "Quota",
    "RankedChoice",
    "RateLimitPayload",
    "RefusalPayload",
    "RequestMetrics",
    "RetryQuestion",
    "RoutingConfig",
    "RoutingModel",
    "RoutingOutcomePayload",
    "SafeOutputErrorEvent",
    "SafeOutputErrorPayload",
    "SafeOutputOutcomeEvent",
    "SafeOutputPayload",
    "SafeOutputRequestEvent",
    "SafeOutputResultEvent",
    "SessionCollectionEvent",
    "SessionCollectionWarningEvent",
    "SessionErrorEvent",
    "SessionErrorPayload",
    "SessionEvent",
    "SessionFormatEvent",
    "SessionFormatPayload",
    "SessionInfoEvent",
    "SessionInfoPayload",
    "SessionInitEvent",
    "SessionModeChangedEvent",
    "SessionResultEvent",
    "SessionResultPayload",
    "SessionShutdownEvent",
    "SessionShutdownPayload",
    "SessionStartEvent",
    "SessionStartPayload",
    "SessionTaskCompleteEvent",
    "Skill",
    "SkillConflictEvent",
    "SkillConflictPayload",
    "SkillContextDeliveredRefEvent",
    "SkillContextPayload",
    "SkillInventoryEvent",
    "SkillInventoryPayload",
    "SkillInvokedEvent",
    "SkillInvokedPayload",
    "Steering",
    "SteeringDelivery",
    "SubagentCompletedEvent",
    "SubagentCompletedPayload",
    "SubagentConfiguredEvent",
    "SubagentConfiguredPayload",
    "SubagentFailedEvent",
    "SubagentFailedPayload",
    "SubagentFields",
    "SubagentOutcomeFields",
    "SubagentRequestEvent",
    "SubagentRequestPayload",
    "SubagentSelectedEvent",
    "SubagentSelectedPayload",
    "SubagentStartedEvent",
    "SubagentStartedPayload",
    "SystemMessageEvent",
    "TaskCompletePayload",
    "TaskUsage",
    "TokenUsagePayload",
    "TokenUsageRecord",
    "ToolCompletePayload",
    "ToolExecutionCompleteEvent",
    "ToolExecutionStartEvent",
    "ToolExecutionUpdateEvent",
    "ToolFields",
    "ToolStartPayload",
    "ToolUpdatePayload",
    "TurnCompletedEvent",
    "TurnStartedEvent",
    "UpstreamErrorPayload",
    "Usage",
    "UsageReportEvent",
    "UsageReportPayload",
    "UserMessageEvent",
    "WorkflowInfoEvent",
    "WorkflowInfoPayload",
    "WorkflowJobResultEvent",
    "WorkflowProgress",
    "WorkflowRunSettledEvent",
    "WorkflowRunSettledPayload",
    "WorkflowRunStartedEvent",
    "WorkflowRunStartedPayload",
    "WorkflowRunUpdatedEvent",
    "WorkflowRunUpdatedPayload",
]
